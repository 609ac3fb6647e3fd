// A work-item takes eight of VECTOR: single numbers on a GPU, and a register's worth on a CPU.
__kernel void multiply_add(__global const VECTOR* input, __global VECTOR* output, float narrow_factor) {
  const VECTOR factor = narrow_factor;
  VECTOR values[8];
#pragma unroll
  for (int chain = 0; chain < 8; ++chain)
    values[chain] = input[chain * get_global_size(0) + get_global_id(0)];
#pragma unroll 32
  for (int step = 0; step < STEPS; ++step) {
#pragma unroll
    for (int chain = 0; chain < 8; ++chain) values[chain] = values[chain] * factor + factor;
  }
#pragma unroll
  for (int chain = 0; chain < 8; ++chain)
    output[chain * get_global_size(0) + get_global_id(0)] = values[chain];
}
