// A work-group combines one stretch. Each item first folds its share, and then they halve their number
// in local memory, with a barrier after each step.
#include "compute/labs/primitives/opencl/operators.cl"

// Leaves the group's values combined into the first `survivors` places of `tree`.
void halve(Partial mine, __local Partial* tree, int survivors) {
  const int item = get_local_id(0);
  tree[item] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int width = get_local_size(0) / 2; width >= survivors; width /= 2) {
    if (item < width) tree[item] = combine(tree[item], tree[item + width]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

// levels.h says what a level is. Of each pair of pointers, `first` and `last` say which is in use.
__kernel void reduce_level(int first, __global const Value* values, __global const Partial* partials,
                           long count, long stretch, int survivors, int last, __global Result* results,
                           __global Partial* next_partials) {
  __local Partial tree[GROUP_SIZE];
  const int item = get_local_id(0);
  const int items = get_local_size(0);
  const long begin = get_group_id(0) * stretch;
  const long end = min(count, begin + stretch);

  // Neighbouring items read neighbouring elements, so a GPU's loads coalesce.
  Partial mine = identity();
  if (first) {
#pragma unroll 4
    for (long i = begin + item; i < end; i += items) mine = combine(mine, lift(values[i], i));
  } else {
    for (long i = begin + item; i < end; i += items) mine = combine(mine, partials[i]);
  }
  halve(mine, tree, survivors);

  if (item >= survivors) return;
  if (last) {
    results[get_group_id(0) * survivors + item] = finish(tree[item]);
  } else {
    next_partials[get_group_id(0)] = tree[0];
  }
}
