// half and bfloat16, alone and in pairs. Their arithmetic is done in float and rounded, which gives the same
// bits.
#pragma once

// `ptx` is the name of the type in PTX.
#define GX_NARROW_FLOAT(T, T2, name, name2, ptx)                                                       \
  struct T##_raw {                                                                                     \
    unsigned short x;                                                                                  \
  };                                                                                                   \
  struct T {                                                                                           \
    unsigned short __x;                                                                                \
    T() = default;                                                                                     \
    GX_ANYWHERE T(T##_raw bits) : __x(bits.x) {}                                                       \
    GX_ANYWHERE operator T##_raw() const { return {__x}; }                                             \
    GX_ANYWHERE T(double value) { GX_NARROW(ptx); }                                                    \
    template <class Whole, class = decltype(Whole() % 1)>                                              \
    GX_ANYWHERE T(Whole value) : T(static_cast<double>(value)) {}                                      \
    GX_ANYWHERE operator float() const { GX_WIDEN(ptx); }                                              \
  };                                                                                                   \
  struct alignas(4) T2 {                                                                               \
    T x, y;                                                                                            \
  };                                                                                                   \
  GX_ANYWHERE T __float2##name(float a) { return a; }                                                  \
  GX_ANYWHERE T __float2##name##_rn(float a) { return a; }                                             \
  GX_ANYWHERE T __double2##name(double a) { return a; }                                                \
  GX_ANYWHERE T __int2##name##_rn(int a) { return a; }                                                 \
  GX_ANYWHERE T __uint2##name##_rn(unsigned a) { return a; }                                           \
  GX_ANYWHERE float __##name##2float(T a) { return a; }                                                \
  GX_DEVICE int __##name##2int_rn(T a) { return __float2int_rn(a); }                                   \
  GX_DEVICE int __##name##2int_rz(T a) { return __float2int_rz(a); }                                   \
  GX_ANYWHERE unsigned short __##name##_as_ushort(T a) { return a.__x; }                               \
  GX_ANYWHERE short __##name##_as_short(T a) { return a.__x; }                                         \
  GX_ANYWHERE T __ushort_as_##name(unsigned short a) { return __builtin_bit_cast(T, a); }              \
  GX_ANYWHERE T __short_as_##name(short a) { return __builtin_bit_cast(T, a); }                        \
  GX_ANYWHERE T2 make_##name2(T a, T b) { return {a, b}; }                                             \
  GX_ANYWHERE T2 __halves2##name2(T a, T b) { return {a, b}; }                                         \
  GX_ANYWHERE T2 __##name##2##name2(T a) { return {a, a}; }                                            \
  GX_ANYWHERE T2 __floats2##name2##_rn(float a, float b) { return {a, b}; }                            \
  GX_ANYWHERE T2 __float2##name2##_rn(float a) { return {a, a}; }                                      \
  GX_ANYWHERE T2 __float22##name2##_rn(float2 a) { return {a.x, a.y}; }                                \
  GX_ANYWHERE float2 __##name2##2float2(T2 a) { return {a.x, a.y}; }                                   \
  GX_ANYWHERE T __low2##name(T2 a) { return a.x; }                                                     \
  GX_ANYWHERE T __high2##name(T2 a) { return a.y; }                                                    \
  GX_ANYWHERE float __low2float(T2 a) { return a.x; }                                                  \
  GX_ANYWHERE float __high2float(T2 a) { return a.y; }                                                 \
  GX_ANYWHERE T2 __lowhigh2highlow(T2 a) { return {a.y, a.x}; }                                        \
  GX_NARROW_OPERATOR(T, T2, add, +)                                                                    \
  GX_NARROW_OPERATOR(T, T2, sub, -)                                                                    \
  GX_NARROW_OPERATOR(T, T2, mul, *)                                                                    \
  GX_NARROW_OPERATOR(T, T2, div, /)                                                                    \
  GX_ANYWHERE T2 __h2div(T2 a, T2 b) { return a / b; }                                                 \
  GX_ANYWHERE T __hfma(T a, T b, T c) { return __builtin_fma(double(a), double(b), double(c)); }       \
  GX_ANYWHERE T2 __hfma2(T2 a, T2 b, T2 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }  \
  GX_ANYWHERE T __hneg(T a) { return -float(a); }                                                      \
  GX_ANYWHERE T operator-(T a) { return __hneg(a); }                                                   \
  GX_ANYWHERE T2 __hneg2(T2 a) { return {-a.x, -a.y}; }                                                \
  GX_ANYWHERE T __habs(T a) { return __builtin_fabsf(a); }                                             \
  GX_ANYWHERE T __hmin(T a, T b) { return __builtin_fminf(a, b); }                                     \
  GX_ANYWHERE T __hmax(T a, T b) { return __builtin_fmaxf(a, b); }                                     \
  GX_ANYWHERE T2 __hmin2(T2 a, T2 b) { return {__hmin(a.x, b.x), __hmin(a.y, b.y)}; }                  \
  GX_ANYWHERE T2 __hmax2(T2 a, T2 b) { return {__hmax(a.x, b.x), __hmax(a.y, b.y)}; }                  \
  GX_ANYWHERE bool __hisnan(T a) { return __builtin_isnan(float(a)); }                                 \
  GX_ANYWHERE int __hisinf(T a) { return __builtin_isinf_sign(float(a)); }                             \
  GX_ANYWHERE bool __heq(T a, T b) { return float(a) == float(b); }                                    \
  GX_ANYWHERE bool __hne(T a, T b) { return float(a) < float(b) || float(a) > float(b); }              \
  GX_ANYWHERE bool __hlt(T a, T b) { return float(a) < float(b); }                                     \
  GX_ANYWHERE bool __hle(T a, T b) { return float(a) <= float(b); }                                    \
  GX_ANYWHERE bool __hgt(T a, T b) { return float(a) > float(b); }                                     \
  GX_ANYWHERE bool __hge(T a, T b) { return float(a) >= float(b); }                                    \
  GX_ANYWHERE T __hfma_relu(T a, T b, T c) { return __hfma(a, b, c) < 0.0F ? T(0) : __hfma(a, b, c); } \
  GX_ANYWHERE T2 __hfma2_relu(T2 a, T2 b, T2 c) {                                                      \
    return {__hfma_relu(a.x, b.x, c.x), __hfma_relu(a.y, b.y, c.y)};                                   \
  }                                                                                                    \
  GX_ANYWHERE T2 __habs2(T2 a) { return {__habs(a.x), __habs(a.y)}; }                                  \
  GX_ANYWHERE T& operator++(T& a) { return a += T(1); }                                                \
  GX_NARROW_FUNCTION(T, T2, tanh)                                                                      \
  GX_NARROW_FUNCTION(T, T2, log10)                                                                     \
  GX_DEVICE T hrcp(T a) { return 1 / float(a); }                                                       \
  GX_NARROW_FUNCTIONS(T, T2, sqrt, rsqrt, exp, exp2)                                                   \
  GX_NARROW_FUNCTIONS(T, T2, log, log2, sin, cos)                                                      \
  GX_NARROW_FUNCTIONS(T, T2, floor, ceil, rint, trunc)                                                 \
  GX_NARROW_SHUFFLES(T, unsigned short)                                                                \
  GX_NARROW_SHUFFLES(T2, unsigned)                                                                     \
  GX_DEVICE T atomicAdd(T* address, T value) {                                                         \
    asm volatile("atom.add.noftz." #ptx " %0, [%1], %0;" : "+h"(value.__x) : "l"(address) : "memory"); \
    return value;                                                                                      \
  }                                                                                                    \
  GX_DEVICE T2 atomicAdd(T2* address, T2 value) {                                                      \
    return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)};                         \
  }

#ifdef __CUDA_ARCH__
#define GX_NARROW(ptx) asm("cvt.rn." #ptx ".f64 %0, %1;" : "=h"(__x) : "d"(value))
#define GX_WIDEN(ptx)                                       \
  float value;                                              \
  asm("cvt.f32." #ptx " %0, %1;" : "=f"(value) : "h"(__x)); \
  return value
#else
#define GX_NARROW(ptx) __x = gxNarrowed_##ptx(value)
#define GX_WIDEN(ptx) return gxWidened_##ptx(__x)
#endif

#define GX_NARROW_OPERATOR(T, T2, name, sign)                                                    \
  GX_ANYWHERE T __h##name(T a, T b) { return float(a) sign float(b); }                           \
  GX_ANYWHERE T2 __h##name##2(T2 a, T2 b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; } \
  GX_ANYWHERE T operator sign(T a, T b) { return __h##name(a, b); }                              \
  GX_ANYWHERE T2 operator sign(T2 a, T2 b) { return __h##name##2(a, b); }                        \
  GX_ANYWHERE T& operator sign##=(T & a, T b) { return a = a sign b; }                           \
  GX_ANYWHERE T2& operator sign##=(T2 & a, T2 b) { return a = a sign b; }

#define GX_NARROW_FUNCTION(T, T2, name)           \
  GX_DEVICE T h##name(T a) { return name##f(a); } \
  GX_DEVICE T2 h2##name(T2 a) { return {h##name(a.x), h##name(a.y)}; }
#define GX_NARROW_FUNCTIONS(T, T2, a, b, c, d) \
  GX_NARROW_FUNCTION(T, T2, a)                 \
  GX_NARROW_FUNCTION(T, T2, b) GX_NARROW_FUNCTION(T, T2, c) GX_NARROW_FUNCTION(T, T2, d)

#define GX_NARROW_SHUFFLE(T, Bits, Lane, name)                                                               \
  GX_DEVICE T name(unsigned lanes, T value, Lane lane, int width = 32) {                                     \
    return __builtin_bit_cast(T, (Bits)name(lanes, unsigned{__builtin_bit_cast(Bits, value)}, lane, width)); \
  }
#define GX_NARROW_SHUFFLES(T, Bits)                      \
  GX_NARROW_SHUFFLE(T, Bits, int, __shfl_sync)           \
  GX_NARROW_SHUFFLE(T, Bits, unsigned, __shfl_up_sync)   \
  GX_NARROW_SHUFFLE(T, Bits, unsigned, __shfl_down_sync) \
  GX_NARROW_SHUFFLE(T, Bits, int, __shfl_xor_sync)
