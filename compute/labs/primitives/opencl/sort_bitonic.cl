// A pass of the network in bitonic.h is a launch, with a work-item for each comparison.
typedef BITS Bits;

#include "compute/labs/primitives/bitonic.h"

__kernel void bitonic_pass(struct Pass pass, Bits flip, int is_float, __global const Bits* input,
                           __global Bits* keys, __global uint* origins) {
  if (get_global_id(0) < pass.items)
    bitonic_step(pass, flip, is_float, input, keys, origins, get_global_id(0));
}
