// Integer division rounds the number of blocks down to zero.
#include <cstdio>

__global__ void fill(int* v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 7;
}

int main() {
  int n = 100, *d;
  cudaMalloc(&d, n * sizeof(int));
  fill<<<n / 256, 256>>>(d, n);  // error: invalid-launch
  cudaDeviceSynchronize();
  printf("done\n");
  cudaFree(d);
}
