// A device function writes more binary digits than the caller's local array holds.
#include <cstdio>

__device__ int to_binary(int v, int* bits) {
  int n = 0;
  for (; v > 0; v /= 2) bits[n++] = v % 2;  // error: out-of-bounds
  return n;
}

__global__ void count_ones(int* out) {
  int bits[8], ones = 0;
  int n = to_binary(threadIdx.x, bits);         // error: out-of-bounds
  for (int k = 0; k < n; k++) ones += bits[k];  // error: out-of-bounds
  out[threadIdx.x] = ones;
}

int main() {
  int h[300], *d;
  cudaMalloc(&d, sizeof(h));
  count_ones<<<1, 300>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[299]);
  cudaFree(d);
}
