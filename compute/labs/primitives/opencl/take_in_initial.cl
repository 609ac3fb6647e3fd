#include "compute/labs/primitives/opencl/operators.cl"

__kernel void take_in_initial(Value initial, __global Value* output, long count) {
  const long i = get_global_id(0);
  if (i < count) output[i] = combine(initial, output[i]);
}
