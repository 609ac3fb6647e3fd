// Whole numbers above 256 round to even in bfloat16, alone and in pairs.
#include <cuda_bf16.h>

#include <cstdio>

__global__ void add_steps(const __nv_bfloat16* base, float* out) {
  int t = threadIdx.x;
  __nv_bfloat16 sum = *base + __float2bfloat16((float)t);
  __nv_bfloat162 pair = __hmul2(__bfloat162bfloat162(sum), __floats2bfloat162_rn(1.0f, 0.5f));
  float2 wide = __bfloat1622float2(pair);
  out[t] = wide.x + wide.y;
}

int main() {
  __nv_bfloat16 base = __float2bfloat16(256.0f), *d_base;
  float h[6], *d;
  cudaMalloc(&d_base, sizeof(base));
  cudaMalloc(&d, sizeof(h));
  cudaMemcpy(d_base, &base, sizeof(base), cudaMemcpyHostToDevice);
  add_steps<<<1, 6>>>(d_base, d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  for (float v : h) printf("%.0f ", v / 1.5f);
  printf("pi %.6f\n", __bfloat162float(__float2bfloat16(3.14159f)));
  cudaFree(d_base);
  cudaFree(d);
}
// prints: 256 256 258 260 260 260 pi 3.140625
