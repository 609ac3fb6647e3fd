// A strided loop holds a barrier, and some threads make one turn more than the others.
#include <cstdio>

__global__ void fill_and_flip(int* out, int n) {
  __shared__ int s[100];
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    s[i] = 3 * i;
    __syncthreads();  // error: barrier
  }
  __syncthreads();  // error: barrier
  out[threadIdx.x] = s[n - 1 - threadIdx.x];
}

int main() {
  int h[64], *d;
  cudaMalloc(&d, sizeof(h));
  fill_and_flip<<<1, 64>>>(d, 100);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[0]);
  cudaFree(d);
}
