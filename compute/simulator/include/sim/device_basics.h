// threadIdx and its kin, the little of the C library that a kernel has, and loads with hints.
#pragma once

#define GX_COORDINATES(name, ptx)                                                \
  struct __##name##_t {                                                          \
    __declspec(property(get = __x)) unsigned x;                                  \
    __declspec(property(get = __y)) unsigned y;                                  \
    __declspec(property(get = __z)) unsigned z;                                  \
    GX_DEVICE static unsigned __x() { return __nvvm_read_ptx_sreg_##ptx##_x(); } \
    GX_DEVICE static unsigned __y() { return __nvvm_read_ptx_sreg_##ptx##_y(); } \
    GX_DEVICE static unsigned __z() { return __nvvm_read_ptx_sreg_##ptx##_z(); } \
    GX_DEVICE operator dim3() const { return {x, y, z}; }                        \
    GX_DEVICE operator uint3() const { return {x, y, z}; }                       \
  };                                                                             \
  extern const __device__ __attribute__((weak)) __##name##_t name;
GX_COORDINATES(threadIdx, tid)
GX_COORDINATES(blockIdx, ctaid)
GX_COORDINATES(blockDim, ntid)
GX_COORDINATES(gridDim, nctaid)
#undef GX_COORDINATES
__device__ const int warpSize = 32;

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

/// Shared memory on which no constructor runs. compute/programs/dialect.cpp uses it.
template <class T>
union gxUnbuilt {
  GX_DEVICE gxUnbuilt() {}
  GX_DEVICE ~gxUnbuilt() {}
  T __value;
};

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
