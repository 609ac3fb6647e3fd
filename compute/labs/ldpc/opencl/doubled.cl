#include "compute/labs/ldpc/doubled_columns.h"

#define ENCODER(name, packing)                                                                          \
  __kernel void name(struct DoubledCode code, int reverses, __constant uint* program,                   \
                     __global const uchar* restrict input, __global uchar* restrict output, long first, \
                     long end, __local uint* shared) {                                                  \
    const long first_block = first + get_group_id(0) * ((int)get_local_size(0) / code.threads);         \
    encode_doubled(code, ALIGNED, packing, program, input, output, first_block, end, shared,            \
                   get_local_id(0));                                                                    \
  }

ENCODER(encode_words, in_words)
ENCODER(encode_oai, reverses ? as_oai : as_oai_unreversed)
