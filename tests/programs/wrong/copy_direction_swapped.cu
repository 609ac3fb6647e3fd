// The copy back still says cudaMemcpyHostToDevice.
#include <cstdio>

__global__ void evens(int* out) { out[threadIdx.x] = 2 * threadIdx.x; }

int main() {
  const int n = 32;
  int h[n] = {}, *d;
  cudaMalloc(&d, sizeof(h));
  evens<<<1, n>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyHostToDevice);  // error: host-pointer
  printf("%d\n", h[n - 1]);
  cudaFree(d);
  return 0;
}
