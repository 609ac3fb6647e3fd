// An unsigned char counter wraps round before it can reach 256.
#include <cstdio>

__global__ void count_brighter(unsigned* out, int levels) {
  unsigned count = 0;
  for (unsigned char level = 0; level < levels; level++) {  // error: endless
    count += level > threadIdx.x;                           // error: endless
  }
  out[threadIdx.x] = count;
}

int main() {
  unsigned h[32], *d;
  cudaMalloc(&d, sizeof(h));
  count_brighter<<<1, 32>>>(d, 256);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%u\n", h[0]);
  cudaFree(d);
}
