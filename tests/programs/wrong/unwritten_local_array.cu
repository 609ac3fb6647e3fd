// The local table of digit counts is never cleared.
#include <cstdio>

__global__ void count_sevens(int* out) {
  int seen[10];
  for (int v = 700 + threadIdx.x; v > 0; v /= 10) seen[v % 10]++;  // error: uninitialised
  out[threadIdx.x] = seen[7];                                      // error: uninitialised
}

int main() {
  int h[96], *d;
  cudaMalloc(&d, sizeof(h));
  count_sevens<<<1, 96>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[77]);
  cudaFree(d);
}
