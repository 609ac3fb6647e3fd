// The cores share the rows, and each row is a SIMD loop. It goes through a small tile that is laid out
// like a list of options, since choosing the axis and the quantity inside the loop would stop the vectoriser.
#include "compute/backends/cpu/cpu_device.h"
#include "compute/labs/options/cpu/price_lane.h"
#include "compute/labs/options/cpu/vector_math.h"
#include "compute/labs/options/formula/by_shared_density.h"
#include "compute/labs/options/rungs.h"
#include "compute/labs/options/surface_problem.h"

namespace gx::options {
namespace {

template <class real>
GX_VECTOR_CLONES void price_row(const real* axes, int resolution, int x, int quantity, int row, real* cells) {
  constexpr int tile = 64;
  std::array<real, field_count * tile> inputs;
  std::array<real, quantity_count * tile> values;
  for (int field = 0; field < field_count; ++field)
    std::fill_n(&inputs[field * tile], tile, axes[field * resolution + row]);
  for (int first = 0; first < resolution; first += tile) {
    const int count = std::min(tile, resolution - first);
    std::copy_n(axes + x * resolution + first, count, &inputs[x * tile]);
#pragma omp simd
    for (int i = 0; i < tile; ++i)
      price_lane<real, quantity_count, by_shared_density<real>>(&inputs[i], inputs[dividend * tile + i],
                                                                &values[i], tile);
    std::copy_n(&values[quantity * tile], count, cells + first);
  }
}

template <class real>
void price_surface(const SurfaceProblem& problem, const real* axes, real* surface) {
#pragma omp parallel for if (problem.resolution > 64)
  for (int row = 0; row < problem.resolution; ++row) {
    price_row(axes, problem.resolution, problem.x.field, problem.quantity, row,
              surface + Index{row} * problem.resolution);
  }
}

Launch prepare(CpuDevice& /*device*/, const SurfaceProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    visit_float(problem.type, [&]<class real>(real) {
      price_surface(problem, buffers[SurfaceProblem::axes].as<real>(),
                    buffers[SurfaceProblem::surface].as<real>());
    });
  }};
}

}  // namespace

Kernel cpu_surface() {
  return make_kernel(prepare, grid_rung("The cores share the rows, and each row is a SIMD loop."));
}

}  // namespace gx::options
