__kernel void gather(__global const BITS* from, __global const uint* indices, __global BITS* to, long count) {
  const long i = get_global_id(0);
  if (i < count) to[i] = from[indices[i]];
}
