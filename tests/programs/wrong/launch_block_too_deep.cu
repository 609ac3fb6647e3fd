// A block may be only 64 threads deep in z.
#include <cstdio>

__global__ void altitudes(float* out) { out[threadIdx.z] = 50.0f * threadIdx.z; }

int main() {
  const int layers = 128;
  float* d;
  cudaMalloc(&d, layers * sizeof(float));
  dim3 block(1, 1, layers);
  altitudes<<<1, block>>>(d);  // error: invalid-launch
  cudaDeviceSynchronize();
  printf("done\n");
  cudaFree(d);
}
