// Stands in for the CUDA toolkit's header. As with nvcc, every file gets it without asking.
#pragma once

#define __CUDACC__
#define CUDA_VERSION 12000
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
// clang has no managed variables. The simulator knows them by this alignment.
#define __managed__ __attribute__((device, aligned(512)))
#define __grid_constant__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __align__(bytes) __attribute__((aligned(bytes)))

// clang-format off: each of these needs those before it.
#include <sim/device_maths.h>
#include <assert.h>
#include <stdio.h>
#include <sim/runtime_shorthands.h>
#include <sim/device_basics.h>
#include <sim/warp_functions.h>
#include <sim/atomics.h>
// clang-format on
