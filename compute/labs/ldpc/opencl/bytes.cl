#include "compute/labs/ldpc/byte_bits.h"

__kernel void encode(struct PackedCode code, __global const uint* schedule, __global const uint* messages,
                     __global uint* codewords, long first, __local uchar* bits) {
  const long block = first + get_group_id(0);
  encode_bytes(code, schedule, messages + block * code.message_words, codewords + block * code.codeword_words,
               bits, get_local_id(0), get_local_size(0));
}
