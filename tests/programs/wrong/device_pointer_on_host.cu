// The host reads device memory directly, with no copy back.
#include <cstdio>

__global__ void powers(unsigned* out) { out[threadIdx.x] = 1u << threadIdx.x; }

int main() {
  unsigned* d;
  cudaMalloc(&d, 32 * sizeof(unsigned));
  powers<<<1, 32>>>(d);
  cudaDeviceSynchronize();
  for (int i = 0; i < 32; i++) {
    printf("%u\n", d[i]);  // error: host-pointer
  }
  cudaFree(d);
}
