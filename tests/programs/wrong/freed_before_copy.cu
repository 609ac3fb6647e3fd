// The results are freed before they are copied back.
#include <cstdio>

__global__ void roots(float* out) { out[threadIdx.x] = sqrtf(threadIdx.x); }

int main() {
  const int n = 50;
  float h[n] = {}, *d;
  cudaMalloc(&d, sizeof(h));
  roots<<<1, n>>>(d);
  cudaFree(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);  // error: use-after-free
  printf("%.1f\n", h[49]);
  return 0;
}
