// The spare threads return before a barrier that the rest reach.
#include <cstdio>

__global__ void flip(int* out, int n) {
  __shared__ int s[64];
  int t = threadIdx.x;
  if (t >= n) return;  // warning: barrier
  s[t] = t;
  __syncthreads();  // warning: barrier
  out[t] = s[n - 1 - t];
}

int main() {
  int h[50], *d;
  cudaMalloc(&d, sizeof(h));
  flip<<<1, 64>>>(d, 50);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[0]);
  cudaFree(d);
}
