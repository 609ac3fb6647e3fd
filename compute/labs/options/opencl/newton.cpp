#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/options/implied_problem.h"
#include "compute/labs/options/rungs.h"

namespace gx::options {
namespace {

Launch prepare(OpenClDevice& device, const ImpliedProblem& problem, Buffers& buffers) {
  const cl::Kernel kernel = device.kernel("compute/labs/options/opencl/newton.cl", "imply_all",
                                          "-DSCALAR=" + opencl_name(problem.options.type));
  return {[&, kernel, stride = problem.options.stride()](Steps&) {
    device.launch(kernel, device.grid_for(stride), buffers[ImpliedProblem::quotes],
                  buffers[ImpliedProblem::answers], stride);
  }};
}

}  // namespace

Kernel opencl_newton() { return make_kernel(prepare, newton_rung()); }

}  // namespace gx::options
