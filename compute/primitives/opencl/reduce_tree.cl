// Work-groups cannot wait for one another, so a reduction takes two launches: every group totals a
// stretch of the input, and then a single group totals the totals.
#include "compute/primitives/opencl/stretch_totals.cl"

__kernel void grand_total(__global const Partial* totals, long count, __global Result* output) {
  __local Partial tree[GROUP_SIZE];
  const Partial total = total_of(totals, count, tree);
  if (get_local_id(0) == 0) *output = finish(total);
}
