// The cores share the rows, and each row is a SIMD loop.
#include "compute/backends/cpu/cpu_device.h"
#include "compute/black_scholes/cpu/vector_math.h"
#include "compute/black_scholes/surface_grid.h"
#include "compute/black_scholes/surface_problem.h"

namespace gx::black_scholes {
namespace {

template <class real>
GX_VECTOR_CLONES void price_row(const real* ends, int x, int resolution, int wants_put, int row,
                                real* cells) {
#pragma omp simd
  for (int column = 0; column < resolution; ++column)
    cells[column] = surface_cell(ends, x, resolution, wants_put, row, column);
}

template <class real>
void price_surface(const SurfaceProblem& problem, const real* ends, real* surface) {
#pragma omp parallel for if (problem.resolution > 64)
  for (int row = 0; row < problem.resolution; ++row) {
    price_row(ends, problem.x.field, problem.resolution, problem.wants_put ? 1 : 0, row,
              surface + Index{row} * problem.resolution);
  }
}

Launch prepare(CpuDevice& /*device*/, const SurfaceProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    visit_float(problem.type, [&]<class real>(real) {
      price_surface(problem, buffers[SurfaceProblem::ends].as<real>(),
                    buffers[SurfaceProblem::surface].as<real>());
    });
  }};
}

}  // namespace

Kernel cpu_surface() {
  return make_kernel(prepare, {.experiment = "price-surface",
                               .name = "grid",
                               .idea = "The cores share the rows, and each row is a SIMD loop."});
}

}  // namespace gx::black_scholes
