// Four streams each copy in, compute on and copy out a chunk of pinned memory.
#include <cuda_runtime.h>
#include <device_launch_parameters.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(EXIT_FAILURE);                                                             \
    }                                                                                 \
  } while (0)

__global__ void to_fahrenheit(float* v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = v[i] * 9 / 5 + 32;
}

int main(int argc, char** argv) {
  const int chunk = 500, n = 4 * chunk;
  float *h, *d;
  cudaStream_t streams[4];
  CHECK(cudaMallocHost((void**)&h, n * sizeof(float)));
  CHECK(cudaMalloc((void**)&d, n * sizeof(float)));
  for (int i = 0; i < n; i++) h[i] = 5 * i;
  for (int s = 0; s < 4; s++) {
    int at = s * chunk;
    CHECK(cudaStreamCreate(&streams[s]));
    CHECK(cudaMemcpyAsync(d + at, h + at, chunk * sizeof(float), cudaMemcpyHostToDevice, streams[s]));
    to_fahrenheit<<<4, 128, 0, streams[s]>>>(d + at, chunk);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpyAsync(h + at, d + at, chunk * sizeof(float), cudaMemcpyDeviceToHost, streams[s]));
  }
  int bad = 0;
  for (int s = 0; s < 4; s++) {
    CHECK(cudaStreamSynchronize(streams[s]));
    for (int i = s * chunk; i < (s + 1) * chunk; i++) bad += h[i] != 9 * i + 32;
    CHECK(cudaStreamDestroy(streams[s]));
  }
  printf("mismatches %d boiling %.0f\n", bad, h[20]);
  CHECK(cudaFreeHost(h));
  CHECK(cudaFree(d));
  CHECK(cudaDeviceReset());
  return EXIT_SUCCESS;
}
// prints: mismatches 0 boiling 212
