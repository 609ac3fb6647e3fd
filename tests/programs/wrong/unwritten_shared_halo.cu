// The two halo cells of the shared tile are never loaded.
#include <cstdio>

__global__ void curvature(float* out) {
  __shared__ float s[66];
  int j = threadIdx.x + 1;
  s[j] = j * j;
  __syncthreads();
  out[j - 1] = s[j - 1] - 2 * s[j] + s[j + 1];  // error: uninitialised
}

int main() {
  float h[64], *d;
  cudaMalloc(&d, sizeof(h));
  curvature<<<1, 64>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%.1f\n", h[63]);
  cudaFree(d);
}
