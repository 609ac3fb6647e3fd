// Sets every byte of a buffer, 16 to a work-item. clEnqueueFillBuffer would do, but NVIDIA's hangs
// or faults on a buffer of over 8 GiB.
__kernel void fill(__global uchar* bytes, long count, uchar value) {
  const long first = 16 * (long)get_global_id(0);
  if (first + 16 <= count) {
    *(__global uint4*)(bytes + first) = (uint4)(value * 0x01010101U);
  } else {
    for (long i = first; i < count; ++i) bytes[i] = value;
  }
}
