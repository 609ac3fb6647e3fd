// Hands our problems to the textbook rungs, which know nothing of the program.
#include <fmt/format.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/transpose/problem.h"
#include "compute/labs/transpose/rungs.h"
#include "compute/labs/transpose/tile_shape.h"

namespace gx::transpose {
namespace {

/// With a work-group for each tile of that side, or with a work-item for each element if there is none.
Kernel textbook(const KernelInfo& info, const char* function, int side = 0) {
  return {info, [=](Device& any_device, const Problem& any_problem, Buffers& buffers) {
            auto& device = dynamic_cast<OpenClDevice&>(any_device);
            const auto& problem = dynamic_cast<const TransposeProblem&>(any_problem);
            if (device.group_size() < side)
              throw Unsupported(fmt::format("this kernel needs work-groups of {} items", side));
            const Grid grid = side == 0 ? device.grid_for(Index{problem.rows} * problem.columns)
                                        : Grid{problem.tiles(side), device.group_size()};
            const cl::Kernel kernel =
                device.kernel(info.main_source, function, "-DT=" + opencl_name(problem.type));
            return Launch{[&, kernel, grid](Steps&) {
              device.launch(kernel, grid, buffers[TransposeProblem::input], buffers[TransposeProblem::output],
                            problem.rows, problem.columns);
            }};
          }};
}

}  // namespace

Kernels opencl_textbook_family() {
  return {textbook(naive_info("work-item", "compute/labs/transpose/opencl/naive.cl"), "naive_transpose"),
          textbook(tiled_info("compute/labs/transpose/opencl/tiled.cl"), "transpose_tiles", plain_tile.side),
          textbook(conflict_free_info("compute/labs/transpose/opencl/conflict_free.cl"), "transpose_tiles",
                   padded_tile.side),
          textbook(large_tiles_info("compute/labs/transpose/opencl/large_tiles.cl"), "transpose_tiles",
                   large_tile.side)};
}

}  // namespace gx::transpose
