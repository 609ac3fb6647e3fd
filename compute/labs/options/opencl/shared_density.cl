// A work-item prices a vector of options, as in vector.cl, and finds the normal distribution's tails as
// by_shared_density.h does.
typedef REAL scalar;
typedef VECTOR real;

#include "compute/labs/options/formula/by_shared_density.h"

__kernel void price_options(__global const real* restrict inputs, __global real* restrict outputs,
                            long stride, int shared_dividend, scalar first_dividend) {
  const long i = get_global_id(0);
  if (i >= stride) return;
  real option[field_count];
  GX_UNROLL
  for (int field = 0; field < dividend; ++field) option[field] = inputs[field * stride + i];
  option[dividend] = shared_dividend ? (real)(first_dividend) : inputs[dividend * stride + i];

  real values[quantity_count];
  find_values(option, by_shared_density(option), values);
  GX_UNROLL
  for (int row = 0; row < OUTPUT_ROWS; ++row) outputs[row * stride + i] = values[row];
}
