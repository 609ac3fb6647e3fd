// A block of 40 by 40 has more than 1,024 threads.
#include <cstdio>

__global__ void times_table(int* out) {
  out[threadIdx.y * blockDim.x + threadIdx.x] = threadIdx.x * threadIdx.y;
}

int main() {
  int* d;
  cudaMalloc(&d, 40 * 40 * sizeof(int));
  times_table<<<1, dim3(40, 40)>>>(d);  // error: invalid-launch
  cudaDeviceSynchronize();
  printf("done\n");
  cudaFree(d);
}
