#include "compute/labs/primitives/key_order.h"
#include "compute/labs/primitives/opencl/build_options.h"
#include "compute/labs/primitives/passes.h"

namespace gx::primitives {
namespace {

Launch prepare(OpenClDevice& device, const SortProblem& problem, Buffers& buffers) {
  const cl::Kernel kernel =
      device.kernel("compute/labs/primitives/opencl/sort_bitonic.cl", "bitonic_pass", key_options(problem));
  return visit_order(problem, [&](auto order) {
    return bitonic(problem, buffers, [=, &device, &buffers](const Pass& pass, const Buffer& origins) {
      device.launch(kernel, device.grid_for(pass.items), pass, order.flip, cl_int{order.is_float},
                    buffers[SortProblem::input], buffers[SortProblem::output], origins);
    });
  });
}

}  // namespace

Kernel opencl_sort_bitonic() { return make_kernel(prepare, bitonic_info()); }

}  // namespace gx::primitives
