// Two streams write alternate cells of one array, and both count with an atomic.
#include <cstdio>

__global__ void mark(int* cells, int* count, int parity) {
  cells[2 * threadIdx.x + parity] = parity + 1;
  atomicAdd(count, 1);
}

int main() {
  int *cells, *count;
  cudaMallocManaged(&cells, 128 * sizeof(int));
  cudaMallocManaged(&count, sizeof(int));
  cudaMemset(count, 0, sizeof(int));
  cudaStream_t streams[2];
  for (int parity = 0; parity < 2; ++parity) {
    cudaStreamCreate(&streams[parity]);
    mark<<<1, 64, 0, streams[parity]>>>(cells, count, parity);
  }
  cudaDeviceSynchronize();
  printf("%d %d %d\n", cells[126], cells[127], *count);
}
// prints: 1 2 128
