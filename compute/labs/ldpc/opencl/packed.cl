// 5G's LDPC encoder with 32 bits to a word of local memory, in place of a byte for each. Each column starts a
// new word there. One XOR then does the work of 32, and a rotation is a pair of shifts. A message needs only
// a work-item for each word of a column, so a work-group encodes several.
//
// A codeword is `columns` columns of `zc` bits, and the first `message_columns` are the message. Each later
// one is a parity column: the XOR of some earlier columns, each rotated. Two arrays, made from the base
// graph, say which. Parity column p has terms[t] for starts[p] <= t < starts[p + 1]. A term is
// source << 16 | shift, and adds bit (i + shift) % zc of column `source` to bit i.
//
// In global memory bits lie 32 to a word, lowest first, and each message or codeword starts a new word.

#define PUNCTURED_COLUMNS 2  // the first columns are never sent
#define CORE_COLUMNS 4       // of the parity columns, only these first ones are ever a source

static inline uint low_bits(uint bits, int count) { return count < 32 ? bits & ((1U << count) - 1) : bits; }

// 32 bits from `shift` bits into `low`, running on into `high`. A single shift by 32 would do nothing.
static inline uint funnel_shift(uint low, uint high, int shift) {
  return (low >> shift) | (high << 1 << (31 - shift));
}

// 32 bits of a column from bit `start`. Those past its end are arbitrary.
static inline uint bits_from(__local const uint* column, int zc, int start) {
  const int last = min(start + 31, zc - 1);
  return funnel_shift(column[start >> 5], column[last >> 5], start & 31);
}

// Word i of parity column p.
static inline uint parity_word(__local const uint* words, __global const uint* starts,
                               __global const uint* terms, int zc, int column_words, int p, int i) {
  uint sum = 0;
  for (uint t = starts[p]; t < starts[p + 1]; ++t) {
    const uint source = terms[t] >> 16;
    const uint shift = terms[t] & 0xFFFF;
    __local const uint* column = words + (int)source * column_words;
    int start = 32 * i + shift;
    if (start >= zc) start -= zc;
    const int before_end = zc - start;  // after so many bits, the rotation wraps round to bit 0
    const uint bits = bits_from(column, zc, start);
    sum ^= before_end < 32 ? low_bits(bits, before_end) | (column[0] << before_end) : bits;
  }
  return sum;
}

// Launch column_words work-items for each message from `first` to `end`, with whole messages in a work-group.
// Each of those takes columns * column_words + 1 words of `shared`.
__kernel void encode(__global const uint* messages, __global uint* codewords, long first, long end,
                     __global const uint* starts, __global const uint* terms, int zc, int message_columns,
                     int columns, __local uint* shared) {
  const int message_words = (message_columns * zc + 31) / 32;
  const int codeword_words = ((columns - PUNCTURED_COLUMNS) * zc + 31) / 32;
  const int column_words = (zc + 31) / 32;
  const int item = get_local_id(0) % column_words;
  const int index_in_group = get_local_id(0) / column_words;
  __local uint* words = shared + index_in_group * (columns * column_words + 1);  // + 1 staggers the banks
  const long index = first + get_group_id(0) * (get_local_size(0) / column_words) + index_in_group;
  // Spare work-items repeat the last message, since they too must reach every barrier.
  __global const uint* message = messages + min(index, end - 1) * message_words;

  // Load the message's columns.
  for (int column = 0; column < message_columns; ++column) {
    const int start = column * zc + 32 * item;
    const int next = min((start >> 5) + 1, message_words - 1);
    words[column * column_words + item] = funnel_shift(message[start >> 5], message[next], start & 31);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // Find the parity columns, each after those that it reads.
  __local uint* parity = words + message_columns * column_words;
  for (int p = 0; p < CORE_COLUMNS; ++p) {
    parity[p * column_words + item] = parity_word(words, starts, terms, zc, column_words, p, item);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int p = CORE_COLUMNS; p < columns - message_columns; ++p)
    parity[p * column_words + item] = parity_word(words, starts, terms, zc, column_words, p, item);
  barrier(CLK_LOCAL_MEM_FENCE);

  // Store the columns that are sent, back to back.
  if (index >= end) return;
  for (int word = item; word < codeword_words; word += column_words) {
    int column = PUNCTURED_COLUMNS + 32 * word / zc;
    int start = 32 * word % zc;
    uint gathered = 0;
    for (int filled = 0; filled < 32 && column < columns; ++column) {
      gathered |= low_bits(bits_from(words + column * column_words, zc, start), zc - start) << filled;
      filled += zc - start;
      start = 0;
    }
    codewords[index * codeword_words + word] = gathered;
  }
}
