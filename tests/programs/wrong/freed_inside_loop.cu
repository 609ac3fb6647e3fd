// The buffer is freed inside the loop, and the next turn uses it again.
#include <cstdio>

__global__ void tick(int* clocks) {
  clocks[threadIdx.x] += 1;  // error: use-after-free
}

int main() {
  int* d;
  cudaMalloc(&d, 32 * sizeof(int));
  cudaMemset(d, 0, 32 * sizeof(int));
  for (int turn = 0; turn < 2; turn++) {
    tick<<<1, 32>>>(d);  // error: use-after-free
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    cudaFree(d);  // error: use-after-free
  }
  printf("done\n");
}
