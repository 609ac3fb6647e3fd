// A work-item for each quote.
typedef SCALAR scalar;
typedef SCALAR real;

#include "compute/labs/options/formula/newton.h"

__kernel void imply_all(__global const real* quotes, __global real* answers, long stride) {
  const long i = get_global_id(0);
  if (i < stride) imply_volatility(quotes, answers, stride, i);
}
