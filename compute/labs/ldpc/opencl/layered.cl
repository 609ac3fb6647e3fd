#include "compute/labs/ldpc/min_sum.h"

__kernel void decode(struct Decoding code, __global const int* graph, __global const char* soft,
                     __global uchar* decoded, __global int* iterations_used, __global short* beliefs,
                     __global char* check_messages, long first) {
  __local uchar votes[GROUP_SIZE];
  decode_block(code, graph, soft, decoded, iterations_used, beliefs, check_messages, first + get_group_id(0),
               get_group_id(0), votes, get_local_id(0), get_local_size(0));
}
