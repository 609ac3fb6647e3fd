// One thread clears the total in the same kernel in which other blocks add to it.
#include <cstdio>

__device__ int total;

__global__ void count_divisors(int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0) total = 0;  // error: race
  __syncthreads();
  if (n % (i + 1) == 0) atomicAdd(&total, 1);  // error: race
}

int main() {
  int h;
  count_divisors<<<6, 60>>>(360);
  cudaMemcpyFromSymbol(&h, total, sizeof(int));
  printf("%d\n", h);
}
