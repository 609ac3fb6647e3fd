// The copy of the second half starts in the middle but keeps the whole length.
#include <cstdio>

__global__ void number(int* v) { v[threadIdx.x] = threadIdx.x; }

int main() {
  const int n = 128;
  int h[n] = {}, *d;
  cudaMalloc(&d, n * sizeof(int));
  number<<<1, n>>>(d);
  cudaMemcpy(h, d + n / 2, n * sizeof(int), cudaMemcpyDeviceToHost);  // error: out-of-bounds
  printf("%d\n", h[0]);
  cudaFree(d);
  return 0;
}
