// A thread for each cell. Its inputs come from two short axes, so almost nothing is read.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/options/formula/surface_grid.h"
#include "compute/labs/options/rungs.h"
#include "compute/labs/options/surface_problem.h"

namespace gx::options {
namespace {

constexpr int block_size = 256;

template <class real>
__global__ void price_surface(const real* axes, int resolution, int x, int quantity, real* surface) {
  const int cell = blockIdx.x * block_size + threadIdx.x;
  if (cell >= resolution * resolution) return;
  surface[cell] = surface_cell(axes, resolution, x, quantity, cell / resolution, cell % resolution);
}

Launch prepare(CudaDevice& device, const SurfaceProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    visit_float(problem.type, [&]<class real>(real) {
      price_surface<<<blocks_for(problem.cells(), block_size), block_size, 0, device.stream()>>>(
          buffers[SurfaceProblem::axes].as<real>(), problem.resolution, problem.x.field, problem.quantity,
          buffers[SurfaceProblem::surface].as<real>());
    });
  }};
}

}  // namespace

Kernel cuda_surface() {
  return make_kernel(prepare, grid_rung("A thread for each cell, which finds its inputs from its place."));
}

}  // namespace gx::options
