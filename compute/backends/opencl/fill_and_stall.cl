// What every run needs besides its own kernel. It is one file, since each takes the driver a while to build.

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

// Keeps the device busy. Each turn needs the last one's result, and no compiler can skip ahead.
__kernel void stall(__global uint* result, uint turns) {
  uint state = turns;
  for (uint turn = 0; turn < turns; ++turn) state = (state ^ (state >> 7)) * 2654435761U;
  *result = state;
}
