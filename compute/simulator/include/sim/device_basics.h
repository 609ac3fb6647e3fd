// threadIdx and its kin, the little of the C library that a kernel has, and loads with hints.
#pragma once

#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
#include <__clang_cuda_builtin_vars.h>
#pragma clang attribute pop

#define GX_CONVERSIONS(name)                                                           \
  GX_DEVICE __cuda_builtin_##name##_t::operator dim3() const { return dim3(x, y, z); } \
  GX_DEVICE __cuda_builtin_##name##_t::operator uint3() const { return {x, y, z}; }
GX_CONVERSIONS(threadIdx)
GX_CONVERSIONS(blockIdx)
GX_CONVERSIONS(blockDim)
GX_CONVERSIONS(gridDim)
#undef GX_CONVERSIONS

extern "C" {
__device__ int vprintf(const char* format, const char* arguments);
__device__ int printf(const char* format, ...);
__device__ void* malloc(size_t bytes) __attribute__((nothrow, malloc));
__device__ void free(void* pointer) __attribute__((nothrow));
__device__ void __assert_fail(const char* condition, const char* file, unsigned line,
                              const char* function) noexcept;
}

namespace std {
using ::free;
using ::malloc;
using ::memcpy;
using ::memset;
using ::printf;
}  // namespace std

#include <new>

#define GX_LOAD(name)                  \
  template <class T>                   \
  GX_DEVICE T name(const T* pointer) { \
    return *pointer;                   \
  }
GX_LOAD(__ldg)
GX_LOAD(__ldca)
GX_LOAD(__ldcg)
GX_LOAD(__ldcs)
#undef GX_LOAD
#define GX_STORE(name)                       \
  template <class T>                         \
  GX_DEVICE void name(T* pointer, T value) { \
    *pointer = value;                        \
  }
GX_STORE(__stcg)
GX_STORE(__stcs)
GX_STORE(__stwt)
#undef GX_STORE

GX_DEVICE void __nanosleep(unsigned) {}

GX_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return (static_cast<unsigned long>(high) << 32 | low) << min(shift, 32U) >> 32;
}
GX_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return (static_cast<unsigned long>(high) << 32 | low) >> min(shift, 32U);
}
GX_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_lc(low, high, shift % 32);
}
GX_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, shift % 32);
}

GX_DEVICE int __dp4a(int a, int b, int sum) {
  for (int i = 0; i < 32; i += 8) sum += static_cast<signed char>(a >> i) * static_cast<signed char>(b >> i);
  return sum;
}
GX_DEVICE unsigned __dp4a(unsigned a, unsigned b, unsigned sum) {
  for (int i = 0; i < 32; i += 8) sum += (a >> i & 255) * (b >> i & 255);
  return sum;
}
