// Doubles are carved out of dynamic shared memory after an odd number of ints.
#include <cstdio>

__global__ void weigh(double* out) {
  extern __shared__ int counts[];
  double* weights = (double*)&counts[blockDim.x];
  int t = threadIdx.x;
  counts[t] = t;
  weights[t] = 0.5 * t;  // error: misaligned
  __syncthreads();
  out[t] = counts[t] * weights[blockDim.x - 1 - t];  // error: misaligned
}

int main() {
  const int n = 25;
  double* d;
  cudaMalloc(&d, n * sizeof(double));
  weigh<<<1, n, n * (sizeof(int) + sizeof(double))>>>(d);
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  cudaFree(d);
}
