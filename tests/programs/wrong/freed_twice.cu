// One pointer is assigned to the other instead of swapped, so the same buffer is freed twice.
#include <cstdio>

__global__ void advance(const int* now, int* next) { next[threadIdx.x] = now[threadIdx.x] + 1; }

int main() {
  int *now, *next, h[32] = {};
  cudaMalloc(&now, sizeof(h));
  cudaMalloc(&next, sizeof(h));
  cudaMemcpy(now, h, sizeof(h), cudaMemcpyHostToDevice);
  advance<<<1, 32>>>(now, next);
  now = next;
  cudaMemcpy(h, now, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[0]);
  cudaFree(now);
  cudaFree(next);  // error: use-after-free
}
