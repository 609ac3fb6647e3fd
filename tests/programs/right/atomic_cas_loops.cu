// A float maximum and a double sum built from atomicCAS, seeded by a plain read as tutorials do.
#include <cfloat>
#include <cstdio>

__device__ float highest = -FLT_MAX;
__device__ double sum;

__device__ void max_float(float* cell, float value) {
  int* bits = (int*)cell;
  int seen = *bits, expected;
  do {
    expected = seen;
    seen = atomicCAS(bits, expected, __float_as_int(fmaxf(value, __int_as_float(expected))));
  } while (seen != expected);
}

__device__ void add_double(double* cell, double value) {
  unsigned long long* bits = (unsigned long long*)cell;
  unsigned long long seen = *bits, expected;
  do {
    expected = seen;
    seen = atomicCAS(bits, expected, __double_as_longlong(__longlong_as_double(expected) + value));
  } while (seen != expected);
}

__global__ void gather() {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  max_float(&highest, -1.5f - abs(i - 77));
  add_double(&sum, i * 0.25);
}

int main() {
  gather<<<3, 64>>>();
  float h;
  double s;
  cudaMemcpyFromSymbol(&h, highest, sizeof(h));
  cudaMemcpyFromSymbol(&s, sum, sizeof(s));
  printf("highest %.1f sum %.1f\n", h, s);
}
// prints: highest -1.5 sum 4584.0
