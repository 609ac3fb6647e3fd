#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/options/rungs.h"
#include "compute/labs/options/surface_problem.h"

namespace gx::options {
namespace {

Launch prepare(OpenClDevice& device, const SurfaceProblem& problem, Buffers& buffers) {
  const cl::Kernel kernel = device.kernel("compute/labs/options/opencl/surface.cl", "price_surface",
                                          "-DSCALAR=" + opencl_name(problem.type));
  return {[&, kernel](Steps&) {
    device.launch(kernel, device.grid_for(problem.cells()), buffers[SurfaceProblem::axes], problem.resolution,
                  static_cast<cl_int>(problem.x.field), static_cast<cl_int>(problem.quantity),
                  buffers[SurfaceProblem::surface]);
  }};
}

}  // namespace

Kernel opencl_surface() {
  return make_kernel(prepare, grid_rung("A work-item for each cell, which finds its inputs from its place."));
}

}  // namespace gx::options
