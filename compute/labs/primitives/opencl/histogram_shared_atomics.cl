// Each work-group counts in a private copy of the histogram in local memory, where an atomic is quick and
// only the group's own items queue. Global memory then gets one atomic for each group and bin, instead
// of one for each value.

#define MOST_PRIVATE_BINS 4096  // 16 KiB. Any further bins are still counted in global memory.

#ifndef HAS_TYPES  // the default
typedef float Value;
typedef float Edge;
#endif

// Bin i holds the values from edges[i] up to, but not including, edges[i + 1]. Any other value gives -1.
// `scale` is bins / (upper - lower).
int bin_of(Edge value, __global const Edge* edges, int bins, float scale) {
  if (!(value >= edges[0] && value < edges[bins])) return -1;  // a NaN fails both
  const float offset = value - edges[0];
  int bin = fmin(offset * scale, (float)(bins - 1));
  // Rounding can put that guess in a neighbouring bin, so the edges have the last word.
  while (value < edges[bin]) --bin;
  while (value >= edges[bin + 1]) ++bin;
  return bin;
}

// Adds input[begin, end) to `counts`, which must start as zeros. A few work-groups for each compute unit
// are enough.
__kernel void count_values(__global const Value* input, __global uint* counts, long begin, long end,
                           __global const Edge* edges, int bins, float scale) {
  __local uint private_counts[MOST_PRIVATE_BINS];
  const int private_bins = min(bins, MOST_PRIVATE_BINS);
  for (int bin = get_local_id(0); bin < private_bins; bin += get_local_size(0)) private_counts[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (long i = begin + get_global_id(0); i < end; i += get_global_size(0)) {
    const int bin = bin_of(input[i], edges, bins, scale);
    if (bin < 0) continue;
    if (bin < private_bins) {
      atomic_inc(&private_counts[bin]);
    } else {
      atomic_inc(&counts[bin]);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int bin = get_local_id(0); bin < private_bins; bin += get_local_size(0)) {
    if (private_counts[bin] > 0) atomic_add(&counts[bin], private_counts[bin]);
  }
}
