// Hands our problems to the textbook rungs, which know nothing of the program.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/gemm/product.h"
#include "compute/labs/gemm/rungs.h"

namespace gx::gemm {
namespace {

/// The Tiles view draws a rung from its Tiling.
constexpr bool is_tile_of(const Tiling& tiling, int rows, int columns, int depth = 1, int patch = 1) {
  return tiling.rows.per_block() == rows && tiling.columns.per_block() == columns && tiling.depth == depth &&
         tiling.rows.per_thread() == patch && tiling.columns.per_thread() == patch;
}

namespace naive {
#include "compute/labs/gemm/cuda/naive.cu"
static_assert(is_tile_of(naive_tiling, tile_rows, tile_columns));
}  // namespace naive

namespace coalesced {
#include "compute/labs/gemm/cuda/coalesced.cu"
static_assert(is_tile_of(coalesced_tiling, tile_rows, tile_columns));
}  // namespace coalesced

namespace shared_tiles {
#include "compute/labs/gemm/cuda/shared_tiles.cu"
static_assert(is_tile_of(shared_tiling, tile_rows, tile_columns, tile_depth));
}  // namespace shared_tiles

namespace register_tiles {
#include "compute/labs/gemm/cuda/register_tiles.cu"
static_assert(is_tile_of(register_tiling, tile_rows, tile_columns, tile_depth, patch));
}  // namespace register_tiles

template <const Rung& rung, int tile_rows, auto multiply, class Input = float, class Real = float>
Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return launch_each(parts_of(whole_call(problem, buffers), device, rung.slowdown), [&](const Part& part) {
    const auto [a, b, c, alpha, beta] = Product<Input, Real>(problem, part);
    constexpr Index most_rows = Index{65535} * tile_rows;  // a grid is no taller
    for (Index row = 0; row < c.rows; row += most_rows) {
      multiply(&a(row, 0), b.data, &c(row, 0), std::min(most_rows, c.rows - row), c.columns, a.columns, alpha,
               beta, a.row_stride(), a.column_stride(), b.row_stride(), b.column_stride(), c.row_stride(),
               device.stream());
    }
  });
}

Launch prepare_naive(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return visit_precision(problem.precision, [&]<class Input, class Real>(Input, Real) {
    return prepare<naive_rung, naive::tile_rows, naive::multiply<Input, Real>, Input, Real>(device, problem,
                                                                                            buffers);
  });
}

}  // namespace

Kernels cuda_textbook_family() {
  return {
      make_kernel(prepare_naive, naive_rung.textbook_info(Backend::cuda, "compute/labs/gemm/cuda/naive.cu")),
      make_kernel(prepare<coalesced_rung, coalesced::tile_rows, coalesced::multiply<float, float>>,
                  coalesced_rung.textbook_info(Backend::cuda, "compute/labs/gemm/cuda/coalesced.cu")),
      make_kernel(prepare<shared_rung, shared_tiles::tile_rows, shared_tiles::multiply<float, float>>,
                  shared_rung.textbook_info(Backend::cuda, "compute/labs/gemm/cuda/shared_tiles.cu")),
      make_kernel(prepare<register_rung, register_tiles::tile_rows, register_tiles::multiply<float, float>>,
                  register_rung.textbook_info(Backend::cuda, "compute/labs/gemm/cuda/register_tiles.cu"))};
}

}  // namespace gx::gemm
