// A work-item prices one `real` of options: a single one, or a vector such as float4, as in AMD's
// BlackScholes sample. On a CPU a vector is a SIMD register. On a GPU it makes each load wider. Past that,
// the rungs differ only in FIND_TERMS: how they find the normal distribution's tails.
typedef SCALAR scalar;
typedef REAL real;

#include "compute/labs/options/formula/by_erfc.h"
#include "compute/labs/options/formula/by_polynomial.h"
#include "compute/labs/options/formula/by_shared_density.h"
#if IS_F32
#include "compute/labs/options/formula/by_intrinsics.h"
#endif

__kernel void price_options(__global const real* restrict inputs, __global real* restrict outputs,
                            long stride, int shared_dividend, scalar first_dividend) {
  const long i = get_global_id(0);
  if (i >= stride) return;
  real option[field_count];
  GX_UNROLL
  for (int field = 0; field < dividend; ++field) option[field] = inputs[field * stride + i];
  option[dividend] = shared_dividend ? (real)(first_dividend) : inputs[dividend * stride + i];

  real values[quantity_count];
  find_values(option, FIND_TERMS(option), values);
  GX_UNROLL
  for (int row = 0; row < VALUE_ROWS; ++row) outputs[row * stride + i] = values[row];
}
