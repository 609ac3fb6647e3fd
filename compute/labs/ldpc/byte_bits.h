// The plainest encoder, for CUDA and OpenCL: a byte for each bit, a thread for each place in a column, and
// a group for each block. A rotation is an index, and an XOR serves one check.
#ifndef GX_LDPC_BYTE_BITS_H
#define GX_LDPC_BYTE_BITS_H

#include "compute/labs/ldpc/packed_words.h"

GX_BEGIN_NAMESPACE(gx::ldpc)

/// `bits` has room for every column. schedule.h describes the table.
GX_FUNCTION void encode_bytes(struct PackedCode code, GX_GLOBAL const uint32_t* schedule,
                              GX_GLOBAL const uint32_t* message, GX_GLOBAL uint32_t* codeword,
                              GX_LOCAL uint8_t* bits, int thread, int threads) {
  const int zc = code.zc;
  for (int i = thread; i < code.message_columns * zc; i += threads) bits[i] = message[i / 32] >> i % 32 & 1;
  GX_BARRIER();

  for (int parity = 0; parity < code.columns - code.message_columns; ++parity) {
    for (int i = thread; i < zc; i += threads) {
      uint8_t sum = 0;
      for (uint32_t term = schedule[parity]; term < schedule[parity + 1]; ++term)
        sum ^= bits[(schedule[term] >> 16) * zc + (i + (schedule[term] & 0xFFFF)) % zc];
      bits[(code.message_columns + parity) * zc + i] = sum;
    }
    GX_BARRIER();
  }

  for (int word = thread; word < code.codeword_words; word += threads) {
    const int first = 2 * zc + 32 * word;
    uint32_t packed = 0;
    for (int i = 0; i < 32 && first + i < code.columns * zc; ++i) packed |= (uint32_t)bits[first + i] << i;
    codeword[word] = packed;
  }
}

GX_END_NAMESPACE
#endif
