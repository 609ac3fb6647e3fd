// Harmless failed calls give CUDA's codes and strings, and the device still works afterwards.
#include <cstdio>

__global__ void answer(int* out) { *out = 42; }

void report(cudaError_t e) { printf("%d %s: %s\n", (int)e, cudaGetErrorName(e), cudaGetErrorString(e)); }

int main() {
  int *d = nullptr, h = 0;
  report(cudaMalloc(&d, size_t(1) << 50));
  int peeked = cudaPeekAtLastError();
  int taken = cudaGetLastError();
  int cleared = cudaGetLastError();
  printf("peeked %d taken %d cleared %d\n", peeked, taken, cleared);
  report(cudaSetDevice(9));
  report(cudaFree(nullptr));
  printf("kept %d\n", cudaGetLastError() == cudaErrorInvalidDevice);
  report(cudaErrorInvalidValue);
  cudaMalloc(&d, sizeof(int));
  answer<<<1, 1>>>(d);
  report(cudaGetLastError());
  cudaMemcpy(&h, d, sizeof(int), cudaMemcpyDeviceToHost);
  printf("answer %d\n", h);
  cudaFree(d);
}
// prints: 2 cudaErrorMemoryAllocation: out of memory
// prints: peeked 2 taken 2 cleared 0
// prints: 101 cudaErrorInvalidDevice: invalid device ordinal
// prints: 0 cudaSuccess: no error
// prints: kept 1
// prints: 1 cudaErrorInvalidValue: invalid argument
// prints: 0 cudaSuccess: no error
// prints: answer 42
