// Arithmetic and rounding in half and half2, with conversions on the host too.
#include <cuda_fp16.h>

#include <cstdio>

__global__ void scale_pairs(half2* v) {
  v[threadIdx.x] = __hfma2(v[threadIdx.x], __float2half2_rn(2.0f), __floats2half2_rn(0.5f, -0.5f));
}

__global__ void edges(const half* v, float* out) {
  half one = __float2half(1.0f);
  out[0] = __half2float(__hadd(__int2half_rn(2048), one));
  out[1] = __half2float(__float2half(0.1f));
  out[2] = v[2] * v[3] - one;
  out[3] = __hgt(v[0], v[1]) && __hisinf(__hmul(__float2half(300.f), __float2half(300.f)));
  half2 pair = __hadd2(__halves2half2(v[0], v[1]), __half2half2(one));
  out[4] = __low2float(pair) + 10 * __high2float(pair);
  out[5] = __half2float(hsqrt(__habs(__hneg(__float2half(6.25f)))));
}

int main() {
  half h[64], *d;
  float out[6], *d_out;
  for (int i = 0; i < 64; i++) h[i] = __float2half(i * 0.25f);
  cudaMalloc(&d, sizeof(h));
  cudaMalloc(&d_out, sizeof(out));
  cudaMemcpy(d, h, sizeof(h), cudaMemcpyHostToDevice);
  scale_pairs<<<1, 32>>>(reinterpret_cast<half2*>(d));
  edges<<<1, 1>>>(d, d_out);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost);
  int bad = 0;
  for (int i = 0; i < 64; i++) bad += __half2float(h[i]) != i * 0.5f + (i % 2 ? -0.5f : 0.5f);
  printf("mismatches %d\n%.0f %.5f %.1f %.0f %.1f %.1f\n", bad, out[0], out[1], out[2], out[3], out[4],
         out[5]);
  cudaFree(d);
  cudaFree(d_out);
}
// prints: mismatches 0
// prints: 2048 0.09998 0.5 1 11.5 2.5
