// A pass of either step-by-step scan is a launch, with a work-item for each of the algorithm's.
// clang-format off
#include "compute/labs/primitives/opencl/operators.cl"
#include "compute/labs/primitives/blelloch.h"
#include "compute/labs/primitives/hillis_steele.h"
// clang-format on

__kernel void hillis_steele_pass(struct Pass pass, __global const Value* from, __global Value* to) {
  if (get_global_id(0) < pass.items) hillis_steele_step(pass, from, to, get_global_id(0));
}

__kernel void blelloch_pass(struct Pass pass, __global const Value* input, __global Value* tree) {
  if (get_global_id(0) < pass.items) blelloch_step(pass, input, tree, get_global_id(0));
}
