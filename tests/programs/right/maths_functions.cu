// Maths functions in float and double, and the fast intrinsics, agree with the host's.
#include <math.h>
#include <stdio.h>

#define COUNT 24
#define FUNCTIONS(x)                                                              \
  {sinf(x),         cosf(x),    tanf(x / 4),        expf(x),      logf(x),        \
   log2f(x),        log10f(x),  powf(x, 1.5f),      sqrtf(x),     cbrtf(x),       \
   tanhf(x),        erff(x),    atan2f(x, 2.f),     asinf(x / 5), hypotf(x, 3.f), \
   fmodf(x, 0.75f), floorf(-x), ceilf(x),           roundf(x),    expm1f(x),      \
   log1pf(x),       lgammaf(x), copysignf(x, -1.f), fmaxf(x, 2.f)}

__global__ void evaluate(float* single, double* wide, float* fast) {
  int t = threadIdx.x;
  float x = (t + 1) / 8.0f, s, c;
  float values[COUNT] = FUNCTIONS(x);
  for (int k = 0; k < COUNT; k++) single[t * COUNT + k] = values[k];
  double y = x;
  wide[t] = exp(-y) * sin(y) + pow(y, 2.5) + log(y) + atan(y) + sqrt(y);
  sincosf(x, &s, &c);
  fast[t] = __sinf(x) * s + __cosf(x) * c + __fdividef(__expf(__logf(x)), x) + rsqrtf(x * x) * x +
            __saturatef(x + 1);
}

int main() {
  float *single, *fast;
  double* wide;
  cudaMallocManaged(&single, 32 * COUNT * sizeof(float));
  cudaMallocManaged(&fast, 32 * sizeof(float));
  cudaMallocManaged(&wide, 32 * sizeof(double));
  evaluate<<<1, 32>>>(single, wide, fast);
  cudaDeviceSynchronize();
  int bad = 0;
  for (int t = 0; t < 32; t++) {
    float x = (t + 1) / 8.0f;
    float want[COUNT] = FUNCTIONS(x);
    for (int k = 0; k < COUNT; k++)
      bad += !(fabsf(single[t * COUNT + k] - want[k]) < 1e-5f * (1 + fabsf(want[k])));
    double y = x;
    bad += !(fabs(wide[t] - (exp(-y) * sin(y) + pow(y, 2.5) + log(y) + atan(y) + sqrt(y))) < 1e-12);
    bad += !(fabsf(fast[t] - 4) < 1e-3f);
  }
  printf("mismatches %d e %.4f\n", bad, single[7 * COUNT + 3]);
  cudaFree(single);
  cudaFree(fast);
  cudaFree(wide);
  return 0;
}
// prints: mismatches 0 e 2.7183
