// Spellings that nvcc takes and clang alone would not.
#define LANES 32
#include <cuComplex.h>

#include <iostream>

struct Point {
  float x, y;
  __device__ Point() : x(0), y(0) {}
};

__global__ void mirror(float* out) {
  __shared__ Point points[LANES];
  const auto me = threadIdx;
  unsigned lane;
  // clang-format off
  asm("mov.u32 %0, %laneid;" : "=r"(lane));
#pragma unroll
  points[me.x].x = lane;
  // clang-format on
  __syncthreads();
  out[me.x] = cuCabsf(cuCmulf(make_cuComplex(3, 4), make_cuComplex(0, points[LANES - 1 - lane].x)));
}

int main() {
  float* out;
  cudaMallocManaged(&out, LANES * sizeof(float));
  // clang-format off
  mirror << <1, LANES >> > (out);
  // clang-format on
  cudaDeviceSynchronize();
  std::cout << out[0] << ' ' << out[30] << " a << <b>> >(" << std::endl;
}
// prints: 155 5 a << <b>> >(
