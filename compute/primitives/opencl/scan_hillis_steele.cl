// One pass of the scan in hillis_steele.h, with a work-item for each element. The end of a launch is
// the barrier between passes.
#include "compute/primitives/opencl/operators.cl"

__kernel void scan_pass(__global const Value* from, __global Value* to, long count, long stride, int shift) {
  const long i = get_global_id(0);
  if (i >= count) return;
  const Value earlier = i >= stride ? from[i - stride] : identity();
  to[i] = shift ? earlier : combine(earlier, from[i]);
}
