// A glider moves one cell diagonally every four generations, in two shared boards of bools.
#include <cstdio>

const int kSide = 12;

__global__ void live(bool* cells, int generations) {
  __shared__ bool board[2][kSide][kSide];
  int x = threadIdx.x, y = threadIdx.y, now = 0;
  board[0][y][x] = cells[y * kSide + x];
  for (int g = 0; g < generations; g++, now ^= 1) {
    __syncthreads();
    int neighbours = 0;
    for (int dy = -1; dy <= 1; dy++) {
      for (int dx = -1; dx <= 1; dx++) {
        if (dx == 0 && dy == 0) continue;
        neighbours += board[now][(y + dy + kSide) % kSide][(x + dx + kSide) % kSide];
      }
    }
    board[now ^ 1][y][x] = neighbours == 3 || (neighbours == 2 && board[now][y][x]);
  }
  cells[y * kSide + x] = board[now][y][x];
}

int main() {
  bool h[kSide][kSide] = {}, *d;
  h[0][1] = h[1][2] = h[2][0] = h[2][1] = h[2][2] = true;
  cudaMalloc(&d, sizeof(h));
  cudaMemcpy(d, h, sizeof(h), cudaMemcpyHostToDevice);
  live<<<1, dim3(kSide, kSide)>>>(d, 20);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("alive");
  for (int y = 0; y < kSide; y++)
    for (int x = 0; x < kSide; x++)
      if (h[y][x]) printf(" %d,%d", y, x);
  printf("\n");
  cudaFree(d);
}
// prints: alive 5,6 6,7 7,5 7,6 7,7
