// Dynamic shared memory is sized for the whole array, not for one block's part.
#include <cstdio>

__global__ void flip_blocks(double* v) {
  extern __shared__ double s[];
  s[threadIdx.x] = threadIdx.x;
  __syncthreads();
  v[blockIdx.x * blockDim.x + threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}

int main() {
  const int n = 16384;
  double* d;
  cudaMalloc(&d, n * sizeof(double));
  flip_blocks<<<n / 256, 256, n * sizeof(double)>>>(d);  // error: invalid-launch
  cudaDeviceSynchronize();
  printf("done\n");
  cudaFree(d);
}
