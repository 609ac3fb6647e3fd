// The maths functions and intrinsics. clang's own headers turn each into a call of a function named __nv_*,
// which the simulator carries out.
#pragma once

// With no lines of their own, inlined functions are counted on the line that calls them.
#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
#include <__clang_cuda_math_forward_declares.h>
#pragma clang attribute pop

// clang-format off: each of these needs those before it.
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <cmath>
#include <cstdlib>
// clang-format on

// Those that take no pointer touch no memory. Unless it knows that, the optimiser loads again after each.
#define __nv_sincos __gx_sincos
#define __nv_sincosf __gx_sincosf
#define __nv_fast_sincosf __gx_fast_sincosf
#define __nv_sincospi __gx_sincospi
#define __nv_sincospif __gx_sincospif
#define __nv_frexp __gx_frexp
#define __nv_frexpf __gx_frexpf
#define __nv_modf __gx_modf
#define __nv_modff __gx_modff
#pragma push_macro("__device__")
#undef __device__
#define __device__ __attribute__((device, const))
#include <__clang_cuda_libdevice_declares.h>
#pragma pop_macro("__device__")
#undef __nv_sincos
#undef __nv_sincosf
#undef __nv_fast_sincosf
#undef __nv_sincospi
#undef __nv_sincospif
#undef __nv_frexp
#undef __nv_frexpf
#undef __nv_modf
#undef __nv_modff

#define GX_DEVICE __attribute__((device, always_inline, nodebug)) inline

#define GX_TWO_RESULTS(T, f)                                                 \
  GX_DEVICE void __nv_sincos##f(T x, T* sine, T* cosine) {                   \
    *sine = __nv_sin##f(x), *cosine = __nv_cos##f(x);                        \
  }                                                                          \
  GX_DEVICE void __nv_sincospi##f(T x, T* sine, T* cosine) {                 \
    *sine = __nv_sinpi##f(x), *cosine = __nv_cospi##f(x);                    \
  }                                                                          \
  GX_DEVICE T __nv_frexp##f(T x, int* exponent) {                            \
    *exponent = x == 0 || !__builtin_isfinite(x) ? 0 : __nv_ilogb##f(x) + 1; \
    return __nv_ldexp##f(x, -*exponent);                                     \
  }                                                                          \
  GX_DEVICE T __nv_modf##f(T x, T* whole) {                                  \
    *whole = __nv_trunc##f(x);                                               \
    return __nv_copysign##f(__builtin_isinf(x) ? 0 : x - *whole, x);         \
  }
GX_TWO_RESULTS(float, f)
GX_TWO_RESULTS(double, )
#undef GX_TWO_RESULTS
#define __nv_fast_sincosf __nv_sincosf

#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
// clang-format off
#include <__clang_cuda_device_functions.h>
#include <__clang_cuda_math.h>
#include <__clang_cuda_cmath.h>
#include <__clang_cuda_complex_builtins.h>
// clang-format on
#pragma clang attribute pop

#include <vector_types.h>

// The host has these too.
inline int min(int a, int b) { return a < b ? a : b; }
inline int max(int a, int b) { return a > b ? a : b; }
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float normcdff(float x) { return erfcf(-x * float(M_SQRT1_2)) / 2; }
inline double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }

// The overloads for float that clang declares, and leaves to the toolkit.
#define GX_OF_ONE(name) \
  GX_DEVICE auto name(float x) -> decltype(name##f(x)) { return name##f(x); }
#define GX_OF_FOUR(a, b, c, d) GX_OF_ONE(a) GX_OF_ONE(b) GX_OF_ONE(c) GX_OF_ONE(d)
#define GX_OF_TWO(name, Second) \
  GX_DEVICE float name(float x, Second y) { return name##f(x, y); }
GX_OF_FOUR(rsqrt, rcbrt, sinpi, cospi)
GX_OF_FOUR(normcdf, normcdfinv, erfinv, erfcinv)
GX_OF_FOUR(round, lround, llround, trunc)
GX_OF_FOUR(rint, lrint, llrint, nearbyint)
GX_OF_FOUR(exp2, exp10, expm1, cbrt)
GX_OF_FOUR(log2, log1p, logb, ilogb)
GX_OF_FOUR(asinh, acosh, atanh, erf)
GX_OF_ONE(erfc)
GX_OF_ONE(tgamma)
GX_OF_ONE(lgamma)
GX_OF_TWO(fmin, float)
GX_OF_TWO(fmax, float)
GX_OF_TWO(fdim, float)
GX_OF_TWO(hypot, float)
GX_OF_TWO(copysign, float)
GX_OF_TWO(remainder, float)
GX_OF_TWO(nextafter, float)
GX_OF_TWO(scalbn, int)
GX_OF_TWO(scalbln, long)
#undef GX_OF_ONE
#undef GX_OF_FOUR
#undef GX_OF_TWO
GX_DEVICE float fma(float x, float y, float z) { return fmaf(x, y, z); }
GX_DEVICE void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }

#define GX_WHOLE_EXTREMES(Result, A, B)                                      \
  GX_ANYWHERE Result min(A a, B b) { return (Result)a < (Result)b ? a : b; } \
  GX_ANYWHERE Result max(A a, B b) { return (Result)a > (Result)b ? a : b; }
#define GX_MIXED_EXTREMES(T)                            \
  GX_WHOLE_EXTREMES(unsigned T, unsigned T, unsigned T) \
  GX_WHOLE_EXTREMES(unsigned T, unsigned T, T)          \
  GX_WHOLE_EXTREMES(unsigned T, T, unsigned T)
GX_MIXED_EXTREMES(int)
GX_MIXED_EXTREMES(long)
GX_MIXED_EXTREMES(long long)
GX_WHOLE_EXTREMES(long, long, long)
GX_WHOLE_EXTREMES(long long, long long, long long)
#undef GX_MIXED_EXTREMES
#undef GX_WHOLE_EXTREMES
#define GX_FLOAT_EXTREMES(Result, A, B, f)                             \
  GX_ANYWHERE Result min(A a, B b) { return __builtin_fmin##f(a, b); } \
  GX_ANYWHERE Result max(A a, B b) { return __builtin_fmax##f(a, b); }
GX_FLOAT_EXTREMES(float, float, float, f)
GX_FLOAT_EXTREMES(double, double, double, )
GX_FLOAT_EXTREMES(double, float, double, )
GX_FLOAT_EXTREMES(double, double, float, )
#undef GX_FLOAT_EXTREMES
