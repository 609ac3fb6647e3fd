// The total that atomicAdd adds to is never cleared.
#include <cstdio>

__global__ void harmonic(float* total) {
  atomicAdd(total, 1.0f / (threadIdx.x + 1));  // error: uninitialised
}

int main() {
  float h, *d;
  cudaMalloc(&d, sizeof(float));
  harmonic<<<1, 100>>>(d);
  cudaMemcpy(&h, d, sizeof(float), cudaMemcpyDeviceToHost);
  printf("%.3f\n", h);
  cudaFree(d);
  return 0;
}
