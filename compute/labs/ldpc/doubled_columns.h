// The tuned encoder, for CUDA and OpenCL. Shared memory holds each column twice in a row, so any rotation of
// it is two loads and a funnel shift, with no wrap to test for. Only the message and the core parity are
// held, since no row needs the others, and each word of the codeword leaves straight from a register.
#ifndef GX_LDPC_DOUBLED_COLUMNS_H
#define GX_LDPC_DOUBLED_COLUMNS_H

#include "compute/labs/ldpc/bridge_steps.h"

// These hints help a GPU. A CPU's compiler would only take longer.
#if defined(__CUDA_ARCH__) || IS_GPU
#define GX_HINT(words) _Pragma(words)
#else
#define GX_HINT(words)
#endif

GX_BEGIN_NAMESPACE(gx::ldpc)

/// doubled_program.h describes terms and sums. `columns` is offset by the word that is wanted.
GX_FUNCTION uint32_t term_bits(uint32_t term, GX_LOCAL const uint32_t* columns) {
  GX_LOCAL const uint32_t* source =
      (GX_LOCAL const uint32_t*)((GX_LOCAL const uint8_t*)columns + (term >> 5));
  return funnel_shift(source[0], source[1], term & 31);
}

/// Most sums have only a few terms, and counting them one at a time would cost as much as adding them.
GX_FUNCTION uint32_t next_sum(GX_CONSTANT uint32_t* program, int* place, GX_LOCAL const uint32_t* columns) {
  const int end = program[*place];
  int i = *place + 1;
  *place = end;
  uint32_t sum = 0;
  GX_HINT("unroll 1")
  for (; i + 3 < end; i += 4) {
    sum ^= term_bits(program[i], columns) ^ term_bits(program[i + 1], columns) ^
           term_bits(program[i + 2], columns) ^ term_bits(program[i + 3], columns);
  }
  if (i + 1 < end) {
    sum ^= term_bits(program[i], columns) ^ term_bits(program[i + 1], columns);
    i += 2;
  }
  return i < end ? sum ^ term_bits(program[i], columns) : sum;
}

/// Doubles `count` columns that lie `stride` bits apart in `raw`, once all the block's threads have written
/// it.
GX_FUNCTION void double_columns(struct DoubledCode code, GX_LOCAL const uint32_t* raw, int stride, int count,
                                GX_LOCAL uint32_t* columns, int thread) {
  const int zc = code.packed.zc;
  GX_BARRIER();
  for (int word = thread; word < code.pitch; word += code.threads) {
    const int first = 32 * word % zc;
    for (int column = 0; column < count; ++column) {
      uint32_t bits = 0;
      for (int filled = 0, start = first; filled < 32; filled += zc - start, start = 0) {
        const int bit = column * stride + start;
        bits |= low_bits(funnel_shift(raw[bit >> 5], raw[(bit >> 5) + 1], bit & 31), zc - start) << filled;
      }
      columns[column * code.pitch + word] = bits;
    }
  }
}

GX_FUNCTION uint32_t load_word(struct PackedCode code, int packing, GX_GLOBAL const uint8_t* input,
                               int word) {
  if (packing == in_words) return ((GX_GLOBAL const uint32_t*)input)[word];
  const uint32_t bits = segment_word(code, input, word);
  return packing == as_oai ? reverse_each_byte(bits) : bits;
}

GX_FUNCTION void store_word(struct PackedCode code, int packing, GX_GLOBAL uint8_t* output, int word,
                            uint32_t bits) {
  if (packing == in_words) {
    ((GX_GLOBAL uint32_t*)output)[word] = bits;
  } else {
    spread_word(code, output, word, bits);
  }
}

/// `aligned` says that Zc is a multiple of 32, so that a column is whole words and doubling it is a second
/// store.
GX_FUNCTION void hold_message_and_core(struct DoubledCode code, bool aligned, int packing,
                                       GX_CONSTANT uint32_t* program, int* place,
                                       GX_GLOBAL const uint8_t* input, GX_LOCAL uint32_t* columns,
                                       int thread) {
  const int message_columns = code.packed.message_columns;
  const int threads = code.threads;
  GX_LOCAL uint32_t* own = columns + thread;
  GX_LOCAL uint32_t* raw = columns + (message_columns + 4) * code.pitch;
  if (aligned) {
    GX_HINT("unroll")
    for (int column = 0; column < 22; ++column) {  // a fixed count, so that all the loads set off together
      if (column >= message_columns) continue;
      const uint32_t bits = load_word(code.packed, packing, input, column * threads + thread);
      own[column * code.pitch] = own[column * code.pitch + threads] = bits;
    }
  } else {
    GX_HINT("unroll 8")
    for (int word = thread; word < code.packed.message_words; word += threads)
      raw[word] = load_word(code.packed, packing, input, word);
    double_columns(code, raw, code.packed.zc, message_columns, columns, thread);
  }
  GX_BARRIER();

  // The sum of all four core rows gives the first parity column. With that, the first one, two and three
  // of them give the others.
  uint32_t sums[4];  // NOLINT(modernize-avoid-c-arrays): OpenCL C has no other kind
  GX_HINT("unroll")
  for (int row = 0; row < 4; ++row) sums[row] = (row > 0 ? sums[row - 1] : 0) ^ next_sum(program, place, own);
  GX_LOCAL uint32_t* core = own + message_columns * code.pitch;
  if (aligned) {
    core[0] = core[threads] = sums[3];
  } else {
    raw[thread] = sums[3];
    double_columns(code, raw, 0, 1, core - thread, thread);
  }
  GX_BARRIER();

  uint32_t from_first = 0;
  GX_HINT("unroll")
  for (int row = 0; row < 3; ++row) {
    from_first ^= next_sum(program, place, own);
    core += code.pitch;
    if (aligned) {
      core[0] = core[threads] = sums[row] ^ from_first;
    } else {
      raw[row * threads + thread] = sums[row] ^ from_first;
    }
  }
  if (!aligned)
    double_columns(code, raw, 32 * threads, 3, columns + (message_columns + 1) * code.pitch, thread);
  GX_BARRIER();
}

/// The work of one of a group's threads. Blocks from `end` on repeat the last one and store nothing, so that
/// every thread reaches every barrier.
GX_FUNCTION void encode_doubled(struct DoubledCode code, bool aligned, int packing,
                                GX_CONSTANT uint32_t* program, GX_GLOBAL const uint8_t* input,
                                GX_GLOBAL uint8_t* output, int64_t first_block, int64_t end,
                                GX_LOCAL uint32_t* shared, int thread_in_group) {
  const struct PackedCode packed = code.packed;
  const int thread = thread_in_group % code.threads;
  const int64_t block = first_block + thread_in_group / code.threads;
  GX_LOCAL uint32_t* columns = shared + thread_in_group / code.threads * code.block_words;
  input += (block < end ? block : end - 1) *
           (packing == in_words ? 4 * packed.message_words : segment_bytes(packed));
  int place = 0;
  hold_message_and_core(code, aligned, packing, program, &place, input, columns, thread);
  if (block >= end) return;

  // The threads take the codeword's words in turn. One that spans columns is gathered in `pending`.
  output += block * (packing == in_words ? 4 * packed.codeword_words : sent_bits(packed));
  int word = thread;
  uint32_t pending = 0;
  for (int start = 0; start < sent_bits(packed); start += packed.zc) {
    const uint32_t bits = next_sum(program, &place, columns + (aligned ? thread : word - (start >> 5)));
    const int from = start - 32 * word;
    const int to = from + packed.zc;
    if (!aligned && to > 0) pending |= low_bits(from > 0 ? bits >> from << from : bits, to);
    if (!aligned && to < 32) continue;
    store_word(packed, packing, output, word, aligned ? bits : pending);
    pending = 0;
    word += code.threads;
  }
  if (!aligned && word < packed.codeword_words) store_word(packed, packing, output, word, pending);
}

GX_END_NAMESPACE
#endif
