// The full mask names lanes that skip the shuffle and wait at the barrier.
#include <cstdio>

__global__ void sum_first(int* out, int n) {
  __shared__ int total;
  int t = threadIdx.x, v = t + 1;
  if (t < n) {
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);  // error: barrier
    if (t == 0) total = v;
  }
  __syncthreads();  // error: barrier
  out[t] = total;
}

int main() {
  int h[32], *d;
  cudaMalloc(&d, sizeof(h));
  sum_first<<<1, 32>>>(d, 20);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[0]);
  cudaFree(d);
}
