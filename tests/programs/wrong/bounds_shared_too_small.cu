// The block has grown to 128 threads but the shared array still holds 64.
#include <cstdio>

__global__ void swap_pairs(int* out) {
  __shared__ int s[64];
  s[threadIdx.x] = threadIdx.x;  // error: out-of-bounds
  __syncthreads();
  out[threadIdx.x] = s[threadIdx.x ^ 1];  // error: out-of-bounds
}

int main() {
  int h[128], *d;
  cudaMalloc(&d, sizeof(h));
  swap_pairs<<<1, 128>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[0]);
  cudaFree(d);
}
