// Spare threads add up shared cells that nobody wrote, and most lanes shuffle an unset value. Neither is
// used.
#include <cstdio>

__global__ void running_totals(int* values, int n) {
  __shared__ int cells[64];
  const int t = threadIdx.x;
  int start;
  if (t % 32 == 0) start = 1000;
  start = __shfl_sync(0xffffffff, start, 0);
  if (t < n) cells[t] = values[t];
  for (int step = 1; step < 64; step *= 2) {
    __syncthreads();
    const int before = t >= step ? cells[t - step] : 0;
    __syncthreads();
    cells[t] += before;
  }
  if (t < n) values[t] = start + cells[t];
}

int main() {
  int* values;
  cudaMallocManaged(&values, 50 * sizeof(int));
  for (int i = 0; i < 50; ++i) values[i] = i;
  running_totals<<<1, 64>>>(values, 50);
  cudaDeviceSynchronize();
  printf("%d\n", values[49]);
}
// prints: 2225
