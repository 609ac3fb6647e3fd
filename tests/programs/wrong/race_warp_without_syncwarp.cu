// A maximum over one warp trusts volatile and lock step, with no __syncwarp.
#include <cstdio>

__global__ void warp_max(int* out) {
  __shared__ volatile int s[32];
  int t = threadIdx.x;
  s[t] = t * 11 % 32;
  __syncthreads();
  for (int d = 16; d > 0; d /= 2) {
    if (t < d) s[t] = max(s[t], s[t + d]);  // error: race
  }
  if (t == 0) *out = s[0];
}

int main() {
  int h, *d;
  cudaMalloc(&d, sizeof(int));
  warp_max<<<1, 32>>>(d);
  cudaMemcpy(&h, d, sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d\n", h);
  cudaFree(d);
}
