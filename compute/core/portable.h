// Lets one header compile as C++, CUDA and OpenCL C, so that a shared formula is written once.
#ifndef GX_PORTABLE_H
#define GX_PORTABLE_H

#ifdef __OPENCL_VERSION__

typedef uint uint32_t;
typedef long int64_t;
#define GX_FUNCTION static inline
#define GX_GLOBAL __global
#define GX_LOCAL __local
#define GX_BEGIN_NAMESPACE(name)
#define GX_END_NAMESPACE

#else

#include <cstdint>

#ifdef __CUDACC__
#define GX_FUNCTION __host__ __device__ __forceinline__
#else
#define GX_FUNCTION [[gnu::always_inline]] inline
#endif
#define GX_GLOBAL
#define GX_LOCAL
#define GX_BEGIN_NAMESPACE(name) namespace name {
#define GX_END_NAMESPACE }

#endif
#endif
