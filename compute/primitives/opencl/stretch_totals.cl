// The first pass of both reduce and scan: each work-group combines one stretch of the input.
#include "compute/primitives/opencl/operators.cl"

// A tree in local memory: half of the items take in the other half, until one is left.
Partial group_total(Partial mine, __local Partial* tree) {
  const int item = get_local_id(0);
  tree[item] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int half_width = GROUP_SIZE / 2; half_width > 0; half_width /= 2) {
    if (item < half_width) tree[item] = combine(tree[item], tree[item + half_width]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  const Partial total = tree[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  return total;
}

// Combines the first `count` totals.
Partial total_of(__global const Partial* totals, long count, __local Partial* tree) {
  Partial mine = identity();
  for (long i = get_local_id(0); i < count; i += GROUP_SIZE) mine = combine(mine, totals[i]);
  return group_total(mine, tree);
}

__kernel void stretch_totals(__global const Value* input, long count, long length, __global Partial* totals) {
  __local Partial tree[GROUP_SIZE];
  const long begin = get_group_id(0) * length;
  const long end = min(count, begin + length);
  Partial mine = identity();
  // Neighbouring items read neighbouring elements, so a GPU's loads coalesce.
#pragma unroll 4
  for (long i = begin + get_local_id(0); i < end; i += GROUP_SIZE) mine = combine(mine, lift(input[i], i));
  const Partial total = group_total(mine, tree);
  if (get_local_id(0) == 0) totals[get_group_id(0)] = total;
}
