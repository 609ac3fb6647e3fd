// A mark of 100 falls in an eleventh bin, which the kernel's assertion catches.
#include <cassert>
#include <cstdio>

__global__ void bin_marks(int* bins) {
  int mark = threadIdx.x, bin = mark / 10;
  assert(bin < 10);  // error: assertion
  atomicAdd(&bins[bin], 1);
}

int main() {
  int* d;
  cudaMalloc(&d, 10 * sizeof(int));
  cudaMemset(d, 0, 10 * sizeof(int));
  bin_marks<<<1, 101>>>(d);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  cudaFree(d);
}
