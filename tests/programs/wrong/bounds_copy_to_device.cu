// The buffer is allocated in elements, not bytes, so the copy into it is too long.
#include <cstdio>
#include <vector>

int main() {
  const int n = 500;
  std::vector<double> samples(n, 1.5);
  double* d;
  cudaMalloc(&d, n);                                                          // error: out-of-bounds
  cudaMemcpy(d, samples.data(), n * sizeof(double), cudaMemcpyHostToDevice);  // error: out-of-bounds
  cudaDeviceSynchronize();
  printf("uploaded %d samples\n", n);
  cudaFree(d);
  return 0;
}
