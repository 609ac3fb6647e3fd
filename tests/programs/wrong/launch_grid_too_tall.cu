// One block for each row makes the grid taller than 65,535.
#include <cstdio>

__global__ void clear_rows(char* table) { table[blockIdx.y * blockDim.x + threadIdx.x] = 0; }

int main() {
  const int rows = 70000, columns = 4;
  char* d;
  cudaMalloc(&d, rows * columns);
  dim3 grid(1, rows);
  clear_rows<<<grid, columns>>>(d);  // error: invalid-launch
  cudaDeviceSynchronize();
  printf("done\n");
  cudaFree(d);
}
