// The guard uses <= and lets one thread past the end.
#include <stdio.h>

__global__ void ramp(float* v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) v[i] = i / (float)n;  // error: out-of-bounds
}

int main() {
  float h[100], *d;
  cudaMalloc((void**)&d, sizeof(h));
  ramp<<<4, 32>>>(d, 100);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%.2f\n", h[99]);
  cudaFree(d);
  return 0;
}
