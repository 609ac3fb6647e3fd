// Rows of ten floats are read as float4, so every second row starts off a 16-byte boundary.
#include <cstdio>

__global__ void first_four(const float* table, int width, float* out) {
  float4 v = *reinterpret_cast<const float4*>(table + threadIdx.x * width);  // error: misaligned
  out[threadIdx.x] = v.x + v.y + v.z + v.w;
}

int main() {
  float *table, *out;
  cudaMalloc(&table, 32 * 10 * sizeof(float));
  cudaMalloc(&out, 32 * sizeof(float));
  cudaMemset(table, 0, 32 * 10 * sizeof(float));
  first_four<<<1, 32>>>(table, 10, out);
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  cudaFree(table);
  cudaFree(out);
}
