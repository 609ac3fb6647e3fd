// The kernel is given the vector's own memory, not the device copy.
#include <iostream>
#include <vector>

__global__ void negate_all(int* v) {
  v[threadIdx.x] = -v[threadIdx.x];  // error: host-pointer
}

int main() {
  std::vector<int> h(64, 3);
  int* d;
  cudaMalloc(&d, 64 * sizeof(int));
  cudaMemcpy(d, h.data(), 64 * sizeof(int), cudaMemcpyHostToDevice);
  negate_all<<<1, 64>>>(h.data());  // error: host-pointer
  cudaMemcpy(h.data(), d, 64 * sizeof(int), cudaMemcpyDeviceToHost);
  std::cout << h[0] << "\n";
  cudaFree(d);
}
