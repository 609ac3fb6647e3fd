// The output index leaves out blockIdx, so blocks write different values to the same elements.
#include <cstdio>

__global__ void cubes(int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[threadIdx.x] = i * i * i;  // error: race
}

int main() {
  int h[256], *d;
  cudaMalloc(&d, sizeof(h));
  cudaMemset(d, 0, sizeof(h));
  cubes<<<4, 64>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[255]);
  cudaFree(d);
}
