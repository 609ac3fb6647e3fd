// The block that finishes last adds up the partial sums, after __threadfence and a ticket.
#include <cstdio>
#include <initializer_list>

const int kBlocks = 12;
__device__ unsigned tickets = 0;

__global__ void sum_indices(volatile int* partial, int* result) {
  __shared__ int block_sum;
  __shared__ bool last;
  if (threadIdx.x == 0) block_sum = 0;
  __syncthreads();
  atomicAdd(&block_sum, blockIdx.x * blockDim.x + threadIdx.x);
  __syncthreads();
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = block_sum;
    __threadfence();
    last = atomicInc(&tickets, gridDim.x - 1) == gridDim.x - 1;
    __threadfence();
  }
  __syncthreads();
  if (last && threadIdx.x < 32) {
    int v = threadIdx.x < gridDim.x ? partial[threadIdx.x] : 0;
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0u, v, d);
    if (threadIdx.x == 0) *result = v;
  }
}

int main() {
  int *partial, *result, h;
  cudaMalloc(&partial, kBlocks * sizeof(int));
  cudaMalloc(&result, sizeof(int));
  for (int threads : {64, 100}) {
    sum_indices<<<kBlocks, threads>>>(partial, result);
    cudaMemcpy(&h, result, sizeof(int), cudaMemcpyDeviceToHost);
    printf("sum %d\n", h);
  }
  cudaFree(partial);
  cudaFree(result);
}
// prints: sum 294528
// prints: sum 719400
