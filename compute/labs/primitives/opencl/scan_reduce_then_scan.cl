// After a pass that totals each stretch, a work-group knows all that comes before its own, and scans
// it tile by tile. The input is read twice, but no group ever waits for another.
#include "compute/labs/primitives/opencl/reduce_tree.cl"

#define TILE (GROUP_SIZE * ITEMS)

// Hillis and Steele's scan of one value from each item, left in `values`.
void scan_group(Value mine, __local Value* values) {
  const int item = get_local_id(0);
  values[item] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int stride = 1; stride < GROUP_SIZE; stride *= 2) {
    if (item >= stride) mine = combine(values[item - stride], mine);
    barrier(CLK_LOCAL_MEM_FENCE);
    values[item] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

__kernel void scan_stretches(__global const Value* input, long count, long length,
                             __global const Value* totals, int chained, int inclusive,
                             __global Value* output) {
  __local Value tile[TILE];
  __local Value run_totals[GROUP_SIZE];
  const int item = get_local_id(0);
  const long begin = get_group_id(0) * length;
  const long end = min(count, begin + length);

  // Blocks and warps each start afresh; at device scope the earlier stretches come first.
  const long earlier = chained ? get_group_id(0) : 0;
  Value before_tile = identity();
  for (long i = item; i < earlier; i += GROUP_SIZE) before_tile = combine(before_tile, totals[i]);
  halve(before_tile, run_totals, 1);
  before_tile = run_totals[0];

  for (long first = begin; first < end; first += TILE) {
    // Local memory turns coalesced loads into a run of neighbours for each item. ITEMS is odd, so the
    // runs start in different banks.
    for (int i = item; i < TILE; i += GROUP_SIZE) tile[i] = first + i < end ? input[first + i] : identity();
    barrier(CLK_LOCAL_MEM_FENCE);

    __local Value* run = tile + item * ITEMS;
    Value running = identity();
    for (int i = 0; i < ITEMS; ++i) running = combine(running, run[i]);
    scan_group(running, run_totals);

    running = item > 0 ? run_totals[item - 1] : identity();
    for (int i = 0; i < ITEMS; ++i) {
      const Value next = combine(running, run[i]);
      run[i] = combine(before_tile, inclusive ? next : running);
      running = next;
    }
    before_tile = combine(before_tile, run_totals[GROUP_SIZE - 1]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int i = item; i < TILE; i += GROUP_SIZE) {
      if (first + i < end) output[first + i] = tile[i];
    }
  }
}
