// The lock is never released, so every other thread spins for ever.
#include <cstdio>

__device__ int lock, visits;

__global__ void visit() {
  while (atomicCAS(&lock, 0, 1) != 0) continue;  // error: endless
  __threadfence();
  visits++;
  __threadfence();
}

int main() {
  int h;
  visit<<<4, 1>>>();
  cudaMemcpyFromSymbol(&h, visits, sizeof(int));
  printf("%d\n", h);
}
