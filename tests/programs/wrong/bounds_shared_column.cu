// The column index runs past its row, though it stays inside the 2D shared array.
#include <cstdio>

__global__ void cross_difference(int* out) {
  __shared__ int tile[8][8];
  int x = threadIdx.x, y = threadIdx.y;
  tile[y][x] = x * y;
  __syncthreads();
  if (y < 7) out[y * 8 + x] = tile[y + 1][x] - tile[y][x + 1];  // error: out-of-bounds
}

int main() {
  int h[56], *d;
  cudaMalloc(&d, sizeof(h));
  cross_difference<<<1, dim3(8, 8)>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[7]);
  cudaFree(d);
}
