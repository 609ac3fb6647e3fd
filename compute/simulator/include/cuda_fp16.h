#pragma once

#include <sim/narrow_float.h>

GX_NARROW_FLOAT(__half, __half2, half, half2, f16)

using half = __half;
using half2 = __half2;
