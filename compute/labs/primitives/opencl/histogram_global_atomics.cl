// The obvious histogram: each work-item finds its value's bin, and adds 1 to that counter in global
// memory. Two items may want the same counter, so the addition is atomic. Atomics on one address take
// turns: the fewer bins the values fall in, the longer the whole device queues.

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
  for (long i = begin + get_global_id(0); i < end; i += get_global_size(0)) {
    const int bin = bin_of(input[i], edges, bins, scale);
    if (bin < 0) continue;
    atomic_inc(&counts[bin]);
  }
}
