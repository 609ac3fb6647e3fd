// Every thread of a 3D grid of odd-shaped 3D blocks writes its own coordinates.
#include <stdio.h>
#include <stdlib.h>

__global__ void label(int* out, dim3 size) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
  unsigned z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x >= size.x || y >= size.y || z >= size.z) return;
  out[(z * size.y + y) * size.x + x] = z * 10000 + y * 100 + x;
}

int main(void) {
  dim3 size(13, 10, 7), block(5, 3, 4);
  dim3 grid((size.x + block.x - 1) / block.x, (size.y + block.y - 1) / block.y,
            (size.z + block.z - 1) / block.z);
  int n = size.x * size.y * size.z;
  int* h = (int*)malloc(n * sizeof(int));
  int* d;
  cudaMalloc((void**)&d, n * sizeof(int));
  label<<<grid, block>>>(d, size);
  cudaMemcpy(h, d, n * sizeof(int), cudaMemcpyDeviceToHost);
  int bad = 0;
  for (int i = 0; i < n; i++) bad += h[i] != i / 130 * 10000 + i / 13 % 10 * 100 + i % 13;
  printf("grid %u %u %u\nmismatches %d last %d\n", grid.x, grid.y, grid.z, bad, h[n - 1]);
  cudaFree(d);
  free(h);
  return 0;
}
// prints: grid 3 4 2
// prints: mismatches 0 last 60912
