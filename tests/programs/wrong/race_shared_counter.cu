// Threads add to a shared counter without an atomic.
#include <cstdio>

__global__ void count_leap_years(int* out) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  int year = 1904 + threadIdx.x;
  if (year % 4 == 0) count++;  // error: race
  __syncthreads();
  if (threadIdx.x == 0) *out = count;
}

int main() {
  int h, *d;
  cudaMalloc(&d, sizeof(int));
  count_leap_years<<<1, 96>>>(d);
  cudaMemcpy(&h, d, sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d\n", h);
  cudaFree(d);
}
