// Encoding with 32 bits to a word, least significant bit first: the CPU's encoder, and the pieces
// that the tuned GPU encoder shares with it.
//
// While a block is encoded, each of its columns starts on a word of its own. One XOR then
// serves 32 checks, and a block of the parity-check matrix is a rotation of a column.
#ifndef GX_LDPC_PACKED_WORDS_H
#define GX_LDPC_PACKED_WORDS_H

#include "compute/core/portable.h"

GX_BEGIN_NAMESPACE(gx::ldpc)

struct PackedCode {
  int zc;
  int column_words;
  int message_columns;
  int columns;
  int message_words;
  int codeword_words;
};

/// What doubled_columns.h needs besides.
struct DoubledCode {
  struct PackedCode packed;
  /// For each block: the most words of the codeword that one column touches.
  int threads;
  /// The words of a doubled column, and those of a block's whole shared memory.
  int pitch;
  int block_words;
};

/// 32 bits from `shift` bits into `low`, running on into `high`.
GX_FUNCTION uint32_t funnel_shift(uint32_t low, uint32_t high, int shift) {
#ifdef __CUDA_ARCH__
  return __funnelshift_r(low, high, shift);
#else
  return low >> shift | (high << 1) << (31 - shift);
#endif
}

/// The lowest `count` bits of `bits`, for a count from 1 up.
GX_FUNCTION uint32_t low_bits(uint32_t bits, int count) {
  return count < 32 ? bits & ((1U << count) - 1) : bits;
}

/// 32 bits of a column from `start`. Those past its end are arbitrary, and no other column is read.
GX_FUNCTION uint32_t bits_from(GX_LOCAL const uint32_t* column, int zc, int start) {
  const int last = start + 31 < zc ? start + 31 : zc - 1;
  return funnel_shift(column[start >> 5], column[last >> 5], start & 31);
}

/// A word of one of the message's columns, which lie back to back with no regard for words.
GX_FUNCTION uint32_t message_word(struct PackedCode code, GX_GLOBAL const uint32_t* message, int column,
                                  int word) {
  const int start = column * code.zc + 32 * word;
  const int next = (start >> 5) + 1;
  return funnel_shift(message[start >> 5], next < code.message_words ? message[next] : 0, start & 31);
}

/// A word of a column that is rotated by `shift`. Bits past the column's end are arbitrary.
GX_FUNCTION uint32_t rotated_word(GX_LOCAL const uint32_t* column, int zc, int shift, int word) {
  const int unwrapped = 32 * word + shift;
  const int start = unwrapped < zc ? unwrapped : unwrapped - zc;
  const int before_end = zc - start;
  const uint32_t bits = bits_from(column, zc, start);
  return before_end < 32 ? low_bits(bits, before_end) | column[0] << before_end : bits;
}

/// A word of a parity column, from the columns before it. schedule.h describes the table.
GX_FUNCTION uint32_t parity_word(struct PackedCode code, GX_GLOBAL const uint32_t* schedule,
                                 GX_LOCAL const uint32_t* columns, int column, int word) {
  const int parity = column - code.message_columns;
  uint32_t sum = 0;
  for (uint32_t i = schedule[parity]; i < schedule[parity + 1]; ++i) {
    const int source = (schedule[i] >> 16) * code.column_words;
    sum ^= rotated_word(columns + source, code.zc, schedule[i] & 0xFFFF, word);
  }
  return sum;
}

/// A word of the codeword as it is sent: the columns back to back again, less the first two.
GX_FUNCTION uint32_t codeword_word(struct PackedCode code, GX_LOCAL const uint32_t* columns, int word) {
  int column = 2 + 32 * word / code.zc;
  int start = 32 * word % code.zc;
  uint32_t bits = 0;
  for (int filled = 0; filled < 32 && column < code.columns; ++column) {
    const int source = column * code.column_words;
    bits |= low_bits(bits_from(columns + source, code.zc, start), code.zc - start) << filled;
    filled += code.zc - start;
    start = 0;
  }
  return bits;
}

GX_END_NAMESPACE
#endif
