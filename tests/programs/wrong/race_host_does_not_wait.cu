// The host reads managed memory without waiting for the kernel.
#include <iostream>

__global__ void halve(float* v) {
  v[threadIdx.x] /= 2;  // error: race
}

int main() {
  float* v;
  cudaMallocManaged(&v, 64 * sizeof(float));
  for (int i = 0; i < 64; i++) v[i] = i;
  halve<<<1, 64>>>(v);              // error: race
  std::cout << v[10] << std::endl;  // error: race
  cudaFree(v);
  return 0;
}
