// The Mandelbrot set in 64-bit fixed point, where each lane leaves the loop at its own turn.
#include <cstdint>
#include <cstdio>

__host__ __device__ inline int escape_time(int column, int row) {
  const int64_t one = 1 << 24;
  int64_t cr = (column - 32) * one / 16, ci = (row - 16) * one / 16, x = 0, y = 0;
  int n = 0;
  while (n < 50) {
    int64_t xx = x * x / one, yy = y * y / one;
    if (xx + yy > 4 * one) break;
    y = 2 * x * y / one + ci;
    x = xx - yy + cr;
    n++;
  }
  return n;
}

__global__ void render(uint16_t (*image)[49]) {
  int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column < 49 && row < 33) image[row][column] = escape_time(column, row);
}

int main() {
  uint16_t h[33][49], (*d)[49];
  cudaMalloc(&d, sizeof(h));
  render<<<dim3(7, 5), dim3(8, 8)>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  int bad = 0;
  for (int r = 0; r < 33; r++)
    for (int c = 0; c < 49; c++) bad += h[r][c] != escape_time(c, r);
  printf("mismatches %d at zero %d at one %d\n", bad, h[16][32], h[16][48]);
  cudaFree(d);
}
// prints: mismatches 0 at zero 50 at one 3
