// Lets one header compile as C++, CUDA and OpenCL C, so that a shared formula is written once.
#ifndef GX_PORTABLE_H
#define GX_PORTABLE_H

#ifdef __OPENCL_VERSION__

typedef uchar uint8_t;
typedef char int8_t;
typedef short int16_t;
typedef uint uint32_t;
typedef ulong uint64_t;
typedef long int64_t;
#define GX_FUNCTION static inline
#define GX_GLOBAL __global
#define GX_LOCAL __local
#define GX_CONSTANT __constant
#define GX_BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define GX_BEGIN_NAMESPACE(name)
#define GX_END_NAMESPACE

#else

#include <cstdint>

#ifdef __CUDACC__
#define GX_FUNCTION __host__ __device__ __forceinline__
#else
#define GX_FUNCTION [[gnu::always_inline]] inline
#endif
#ifdef __CUDA_ARCH__
#define GX_BARRIER() __syncthreads()
#else
#define GX_BARRIER()  // the host runs a group's work as one thread
#endif
#define GX_GLOBAL
#define GX_LOCAL
#define GX_CONSTANT const
#define GX_BEGIN_NAMESPACE(name) namespace name {
#define GX_END_NAMESPACE }

#endif
#endif
