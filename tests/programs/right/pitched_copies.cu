// Pitched memory, a 2D memset, and 2D copies of a whole image and of a window in it.
#include <stdio.h>

#define W 37
#define H 9

__global__ void add_place(int* image, size_t pitch) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < W && y < H) {
    int* row = (int*)((char*)image + y * pitch);
    row[x] += 100 * y + x;
  }
}

int main() {
  int h[H][W], window[2][3], *d, bad = 0;
  size_t pitch, row_bytes = W * sizeof(int);
  for (int y = 0; y < H; y++)
    for (int x = 0; x < W; x++) h[y][x] = 5000;
  cudaMallocPitch((void**)&d, &pitch, row_bytes, H);
  cudaMemcpy2D(d, pitch, h, row_bytes, row_bytes, H, cudaMemcpyHostToDevice);
  cudaMemset2D(d, pitch, 0, 4 * sizeof(int), H);
  add_place<<<dim3(3, 2), dim3(16, 8)>>>(d, pitch);
  cudaMemcpy2D(h, row_bytes, d, pitch, row_bytes, H, cudaMemcpyDeviceToHost);
  cudaMemcpy2D(window, sizeof(window[0]), (char*)d + 7 * pitch + 3 * sizeof(int), pitch, sizeof(window[0]), 2,
               cudaMemcpyDeviceToHost);
  for (int y = 0; y < H; y++)
    for (int x = 0; x < W; x++) bad += h[y][x] != (x < 4 ? 0 : 5000) + 100 * y + x;
  printf("mismatches %d padded %d window %d %d\n", bad, pitch > row_bytes, window[0][0], window[1][2]);
  cudaFree(d);
  return 0;
}
// prints: mismatches 0 padded 1 window 703 5805
