// Every overloaded maths function, for float and for double, against the host's.
#include <cmath>
#include <cstdio>

template <class T, class... Values>
__host__ __device__ int store(T* out, Values... values) {
  ((*out++ = values), ...);
  return sizeof...(values);
}

template <class T>
__host__ __device__ int evaluate(T* out, T x, T y) {
  return store(out, round(x), lround(x), llround(x), trunc(x), rint(x), lrint(x), llrint(x), nearbyint(x),
               floor(x), ceil(x), sqrt(x), cbrt(x), exp(x), exp2(x), expm1(x), log(x), log2(x), log10(x),
               log1p(x), logb(x), ilogb(x), sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), sinh(x),
               cosh(x), tanh(x), asinh(x), atanh(x), erf(x), erfc(x), tgamma(x), lgamma(x), fabs(x),
               pow(x, y), fmod(x, y), remainder(x, y), atan2(x, y), hypot(x, y), copysign(x, y), fdim(x, y),
               fmin(x, y), fmax(x, y), nextafter(x, y), acosh(y), ldexp(x, 3), scalbn(x, 3), fma(x, y, x),
               std::round(y), std::fmax(x, y), std::log2(y));
}

template <class T>
__global__ void on_device(T* out, T x, T y) {
  evaluate(out, x, y);
}

template <class T>
void compare() {
  T expected[100], *got;
  cudaMallocManaged(&got, sizeof expected);
  on_device<T><<<1, 1>>>(got, 0.7, 2.5);
  cudaDeviceSynchronize();
  const int count = evaluate<T>(expected, 0.7, 2.5);
  int close = 0;
  for (int i = 0; i < count; ++i) close += std::abs(got[i] - expected[i]) <= 1e-5 * std::abs(expected[i]);
  printf("%d of %d\n", close, count);
}

int main() {
  compare<float>();
  compare<double>();
}
// prints: 54 of 54
// prints: 54 of 54
