// Plain and mutual recursion, to a different depth in each lane.
#include <cstdio>

__host__ __device__ int choose(int n, int k) {
  if (k == 0 || k == n) return 1;
  return choose(n - 1, k - 1) + choose(n - 1, k);
}
__device__ bool is_odd(unsigned n);
__device__ bool is_even(unsigned n) { return n == 0 ? true : is_odd(n - 1); }
__device__ bool is_odd(unsigned n) { return n == 0 ? false : is_even(n - 1); }

__global__ void signed_row(int* out, int n) {
  int k = threadIdx.x;
  out[k] = is_even(k) ? choose(n, k) : -choose(n, k);
}

int main() {
  int h[8], *d;
  cudaMalloc(&d, sizeof(h));
  signed_row<<<1, 8>>>(d, 7);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  for (int k = 0; k < 8; k++) printf("%d%c", h[k], k == 7 ? '\n' : ' ');
  cudaFree(d);
  return 0;
}
// prints: 1 -7 21 -35 35 -21 7 -1
