// A work-item for each element of a step.
#include "compute/labs/ldpc/bridge_steps.h"
#include "compute/labs/ldpc/channel.h"
#include "compute/labs/ldpc/qam_channel.h"
#include "compute/labs/ldpc/receive_steps.h"

#define WITH_TWO_BUFFERS(step, Value)                                                                \
  __kernel void each_##step(long first, long end, Value value, __global void* x, __global void* y) { \
    if (first + get_global_id(0) < end) step(value, x, y, first + get_global_id(0));                 \
  }

#define WITH_THREE_BUFFERS(step, Value)                                                            \
  __kernel void each_##step(long first, long end, Value value, __global void* x, __global void* y, \
                            __global void* z) {                                                    \
    if (first + get_global_id(0) < end) step(value, x, y, z, first + get_global_id(0));            \
  }

#define WITH_FOUR_BUFFERS(step, Value)                                                             \
  __kernel void each_##step(long first, long end, Value value, __global void* x, __global void* y, \
                            __global void* z, __global void* w) {                                  \
    if (first + get_global_id(0) < end) step(value, x, y, z, w, first + get_global_id(0));         \
  }

WITH_TWO_BUFFERS(reverse_step, int)
WITH_TWO_BUFFERS(pad_step, struct PackedCode)
WITH_TWO_BUFFERS(unpack_step, struct PackedCode)
WITH_TWO_BUFFERS(rate_match_step, struct RateMatching)
WITH_THREE_BUFFERS(noise_step, struct Channel)
WITH_THREE_BUFFERS(count_step, struct PackedCode)
WITH_FOUR_BUFFERS(qam_step, struct QamChannel)
WITH_TWO_BUFFERS(copy_step, int)
WITH_THREE_BUFFERS(recover_step, struct Reception)
WITH_THREE_BUFFERS(pack_step, struct Reception)
WITH_THREE_BUFFERS(block_crc_step, struct Reception)
WITH_TWO_BUFFERS(verdict_step, struct Reception)
