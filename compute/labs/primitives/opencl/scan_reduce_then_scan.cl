// Instead of a pass over memory for each doubling, two in all. The first totals each group's chunk.
// In the second a group knows all that comes before its chunk, and scans that tile by tile. The input
// is read twice, but no group ever waits for another.
#ifdef __OPENCL_VERSION__

#ifndef HAS_OPERATOR  // the default
typedef float Value;
Value identity() { return 0; }
Value combine(Value a, Value b) { return a + b; }
#endif

#ifndef GROUP_SIZE
#define GROUP_SIZE 256
#endif
#ifndef ITEMS
#define ITEMS 11  // of a tile, for each work-item
#endif
#define TILE (GROUP_SIZE * ITEMS)

// The reduction tree over one value from each item. It leaves the total in tree[0].
void total_group(Value mine, __local Value* tree) {
  const int item = get_local_id(0);
  tree[item] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int width = get_local_size(0) / 2; width >= 1; width /= 2) {
    if (item < width) tree[item] = combine(tree[item], tree[item + width]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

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

__kernel void total_chunks(__global const Value* input, __global Value* totals, long count, long chunk) {
  __local Value tree[GROUP_SIZE];
  const int item = get_local_id(0);
  const int items = get_local_size(0);
  const long begin = get_group_id(0) * chunk;
  const long end = min(begin + chunk, count);
  Value mine = identity();
#pragma unroll 4
  for (long i = begin + item; i < end; i += items) mine = combine(mine, input[i]);
  total_group(mine, tree);
  if (item == 0) totals[get_group_id(0)] = tree[0];
}

__kernel void scan_chunks(__global const Value* input, __global Value* output, __global const Value* totals,
                          long count, long chunk, int chained, int inclusive) {
  __local Value tile[TILE];
  __local Value run_totals[GROUP_SIZE];
  const int item = get_local_id(0);
  const long begin = get_group_id(0) * chunk;
  const long end = min(begin + chunk, count);

  const long earlier = chained ? get_group_id(0) : 0;
  Value before_tile = identity();
  for (long i = item; i < earlier; i += GROUP_SIZE) before_tile = combine(before_tile, totals[i]);
  total_group(before_tile, run_totals);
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

#else  // The host's side, in C++. launch(name, items, arguments...) queues a kernel.

// `totals` has room for one from each chunk. Unless `chained`, each chunk is a segment, scanned on its own.
template <class Buffer, class Launch>
void scan(Buffer input, Buffer output, Buffer totals, long count, long chunk, bool chained, bool inclusive,
          long group_size, Launch launch) {
  if (count == 0) return;
  const long groups = (count + chunk - 1) / chunk;
  if (chained) launch("total_chunks", groups * group_size, input, totals, count, chunk);
  launch("scan_chunks", groups * group_size, input, output, totals, count, chunk, int{chained},
         int{inclusive});
}

#endif
