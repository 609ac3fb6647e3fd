// Loads, stores and arithmetic on uchar4, float4, float3, int2 and double2.
#include <cuda_runtime.h>

#include <cstdio>

__device__ float3 operator*(float3 a, float s) { return make_float3(a.x * s, a.y * s, a.z * s); }

__global__ void convert(const uchar4* pixels, float* flat, float3* colours, double2* pairs) {
  int i = threadIdx.x;
  uchar4 p = pixels[i];
  float4 f = make_float4(p.x, p.y, p.z, p.w);
  reinterpret_cast<float4*>(flat)[i] = f;
  colours[i] = make_float3(f.z, f.y, f.x) * 0.5f;
  int2 range = make_int2(min(p.x, p.w), max(p.x, p.w));
  pairs[i] = make_double2(range.x, range.y - range.x);
}

int main() {
  const int n = 64;
  uchar4* pixels;
  float* flat;
  float3* colours;
  double2* pairs;
  cudaMallocManaged(&pixels, n * sizeof(uchar4));
  cudaMallocManaged(&flat, n * sizeof(float4));
  cudaMallocManaged(&colours, n * sizeof(float3));
  cudaMallocManaged(&pairs, n * sizeof(double2));
  for (int i = 0; i < n; i++) pixels[i] = make_uchar4(4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3);
  convert<<<1, n>>>(pixels, flat, colours, pairs);
  cudaDeviceSynchronize();
  int bad = 0;
  for (int i = 0; i < 4 * n; i++) bad += flat[i] != i;
  for (int i = 0; i < n; i++) bad += colours[i].x != 2 * i + 1 || pairs[i].x != 4 * i || pairs[i].y != 3;
  printf("mismatches %d green %.1f\n", bad, colours[63].y);
  printf("alignments %zu %zu %zu %zu\n", alignof(uchar4), alignof(float3), alignof(int2), alignof(float4));
  cudaFree(pixels);
  cudaFree(flat);
  cudaFree(colours);
  cudaFree(pairs);
}
// prints: mismatches 0 green 126.5
// prints: alignments 4 4 8 16
