// The GPU's plan, with the cache for shared memory: a tile is turned in a small array, so that both
// matrices are touched in whole cache lines.
#include "compute/backends/cpu/cpu_device.h"
#include "compute/labs/transpose/problem.h"
#include "compute/labs/transpose/tile_shape.h"

namespace gx::transpose {
namespace {

constexpr Index side = large_tile.side;

template <class T>
void transpose_tiles(const T* input, T* output, Index rows, Index columns) {
#pragma omp parallel for collapse(2) if (rows * columns > 1 << 14)
  for (Index first_row = 0; first_row < rows; first_row += side) {
    for (Index first_column = 0; first_column < columns; first_column += side) {
      const Index height = std::min(side, rows - first_row);
      const Index width = std::min(side, columns - first_column);
      std::array<std::array<T, large_tile.pitch>, side> tile;
      for (Index y = 0; y < height; ++y)
        std::copy_n(input + (first_row + y) * columns + first_column, width, tile[y].begin());
      for (Index x = 0; x < width; ++x) {
        for (Index y = 0; y < height; ++y) output[(first_column + x) * rows + first_row + y] = tile[y][x];
      }
    }
  }
}

Launch prepare(CpuDevice& /*device*/, const TransposeProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    visit_float(problem.type, [&]<class T>(T) {
      transpose_tiles(buffers[TransposeProblem::input].as<T>(), buffers[TransposeProblem::output].as<T>(),
                      problem.rows, problem.columns);
    });
  }};
}

}  // namespace

Kernel cpu_tiled() {
  return make_kernel(prepare,
                     {.experiment = "transpose",
                      .name = "tiled",
                      .idea = "Turns 64×64 tiles in the cache, so that reads and writes both run along rows.",
                      .main_source = "compute/labs/transpose/cpu/tiled.cpp"});
}

}  // namespace gx::transpose
