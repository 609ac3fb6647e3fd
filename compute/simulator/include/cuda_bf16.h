#pragma once

#include <sim/narrow_float.h>

GX_NARROW_FLOAT(__nv_bfloat16, __nv_bfloat162, bfloat16, bfloat162, bf16)

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;
