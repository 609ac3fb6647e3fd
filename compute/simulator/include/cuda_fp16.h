#pragma once

#include <sim/narrow_float.h>

GX_NARROW_FLOAT(__half, __half2, half, half2, f16)

using half = __half;
using half2 = __half2;

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3C00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7BFF)
#define CUDART_INF_FP16 __ushort_as_half(0x7C00)
