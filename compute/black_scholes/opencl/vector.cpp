#include <fmt/format.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/black_scholes/options_problem.h"

namespace gx::black_scholes {
namespace {

Launch prepare(OpenClDevice& device, const OptionsProblem& problem, Buffers& buffers) {
  const cl::Kernel kernel =
      device.kernel("compute/black_scholes/opencl/vector.cl", "price_vectors",
                    fmt::format("-DSCALAR={0} -DVECTOR={0}4", opencl_name(problem.type)));
  return {[&, kernel](Steps&) {
    device.launch(kernel, device.grid_for(divide_up(problem.count, 4)), buffers[spot], buffers[strike],
                  buffers[years], buffers[rate], buffers[dividend], buffers[volatility],
                  buffers[OptionsProblem::calls], buffers[OptionsProblem::puts], problem.count,
                  cl_int{problem.shared_dividend ? 1 : 0});
  }};
}

}  // namespace

Kernel opencl_vector() {
  return make_kernel(prepare, {.experiment = "black-scholes",
                               .name = "vector",
                               .idea = "Each work-item prices four options as one float4 or double4."});
}

}  // namespace gx::black_scholes
