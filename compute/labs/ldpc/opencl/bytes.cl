// 5G's LDPC encoder at its plainest. A work-group encodes a message, with a byte of local memory for each
// bit, and its work-items share out the bits of a column. A rotation is then just an index.
//
// A codeword is `columns` columns of `zc` bits, and the first `message_columns` are the message. Each later
// one is a parity column: the XOR of some earlier columns, each rotated. Two arrays, made from the base
// graph, say which. Parity column p has terms[t] for starts[p] <= t < starts[p + 1]. A term is
// source << 16 | shift, and adds bit (i + shift) % zc of column `source` to bit i.
//
// In global memory bits lie 32 to a word, lowest first, and each message or codeword starts a new word.

#define PUNCTURED_COLUMNS 2  // the first columns are never sent

// Bit i of parity column p.
static inline uchar parity_bit(__local const uchar* bits, __global const uint* starts,
                               __global const uint* terms, int zc, int p, int i) {
  uchar sum = 0;
  for (uint t = starts[p]; t < starts[p + 1]; ++t) {
    const uint source = terms[t] >> 16;
    const uint shift = terms[t] & 0xFFFF;
    sum ^= bits[source * zc + (i + shift) % zc];
  }
  return sum;
}

// Launch a work-group for each message from `first` on, with columns * zc bytes for `bits`.
__kernel void encode(__global const uint* messages, __global uint* codewords, long first,
                     __global const uint* starts, __global const uint* terms, int zc, int message_columns,
                     int columns, __local uchar* bits) {
  const int message_words = (message_columns * zc + 31) / 32;
  const int codeword_words = ((columns - PUNCTURED_COLUMNS) * zc + 31) / 32;
  const int item = get_local_id(0);
  const int items = get_local_size(0);
  const long index = first + get_group_id(0);
  __global const uint* message = messages + index * message_words;

  // Load the message's columns.
  for (int i = item; i < message_columns * zc; i += items) bits[i] = (message[i / 32] >> (i % 32)) & 1;
  barrier(CLK_LOCAL_MEM_FENCE);

  // Find the parity columns, each after those that it reads.
  for (int p = 0; p < columns - message_columns; ++p) {
    for (int i = item; i < zc; i += items)
      bits[(message_columns + p) * zc + i] = parity_bit(bits, starts, terms, zc, p, i);
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  // Store the columns that are sent, back to back.
  for (int word = item; word < codeword_words; word += items) {
    const int start = PUNCTURED_COLUMNS * zc + 32 * word;
    uint gathered = 0;
    for (int i = 0; i < 32 && start + i < columns * zc; ++i) gathered |= (uint)bits[start + i] << i;
    codewords[index * codeword_words + word] = gathered;
  }
}
