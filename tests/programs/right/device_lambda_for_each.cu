// A parallel for takes __device__ lambdas written in host code (nvcc needs --extended-lambda).
#include <iostream>
#include <numeric>
#include <vector>

template <class F>
__global__ void each_kernel(int n, F f) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) f(i);
}

template <class F>
void for_each_index(int n, F f) {
  each_kernel<<<(n + 127) / 128, 128>>>(n, f);
}

int main() {
  const int n = 300;
  int step = 2;
  int* d;
  cudaMalloc(&d, n * sizeof(int));
  for_each_index(n, [=] __device__(int i) { d[i] = i * step; });
  for_each_index(n, [d] __device__(int i) { d[i] += 1; });
  std::vector<int> h(n);
  cudaMemcpy(h.data(), d, n * sizeof(int), cudaMemcpyDeviceToHost);
  std::cout << "sum of odd numbers " << std::accumulate(h.begin(), h.end(), 0) << '\n';
  cudaFree(d);
}
// prints: sum of odd numbers 90000
