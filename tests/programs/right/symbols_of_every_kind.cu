// Constant, device and managed variables, with initial values, offsets, addresses and sizes.
#include <cstdio>

struct Line {
  int slope, intercept;
};
__constant__ Line line;
__constant__ int offsets[4] = {1, 2, 3, 4};
__device__ int results[8];
__device__ int calls = 40;
__managed__ int total = 5;

__global__ void evaluate() {
  int t = threadIdx.x;
  results[t] += line.slope * t + line.intercept + offsets[t % 4];
  atomicAdd(&total, results[t]);
  if (t == 0) calls++;
}

int main() {
  Line l = {10, 100};
  int tail[2] = {7, 8}, h[8], count, *address;
  size_t size;
  cudaMemcpyToSymbol(line, &l, sizeof(l));
  cudaMemcpyToSymbol(offsets, tail, sizeof(tail), 2 * sizeof(int), cudaMemcpyHostToDevice);
  total += 1;
  evaluate<<<1, 8>>>();
  cudaDeviceSynchronize();
  cudaMemcpyFromSymbol(&count, calls, sizeof(int));
  cudaGetSymbolAddress((void**)&address, results);
  cudaGetSymbolSize(&size, results);
  cudaMemcpy(h, address, size, cudaMemcpyDeviceToHost);
  printf("calls %d total %d size %zu last %d\n", count, total, size, h[7]);
}
// prints: calls 41 total 1122 size 32 last 178
