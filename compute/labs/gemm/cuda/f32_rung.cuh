#pragma once

#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/gemm/product.h"
#include "compute/labs/gemm/tiling.h"

namespace gx::gemm {

/// Launches `kernel` with a block for each tile of C.
inline Launch launch_tiles(void (*kernel)(Product<float>), Tiling tiling, double slowdown, CudaDevice& device,
                           const GemmProblem& problem, const Buffers& buffers) {
  return launch_each(parts_of(whole_call(problem, buffers), device, slowdown),
                     [=, &device, &problem](const Part& part) {
                       const Product<float> product(problem, part);
                       kernel<<<tiling.blocks(product.c), tiling.threads(), 0, device.stream()>>>(product);
                     });
}

/// All the block's threads copy a piece of a row-major matrix to `tile(row, column)`, with zeros beyond its
/// edges.
template <int rows, int columns, int threads>
__device__ void copy_rows(const float* data, const Matrix& matrix, int first_row, int first_column,
                          auto tile) {
  constexpr int step = threads / columns;
  const int row = threadIdx.x / columns;
  const int column = threadIdx.x % columns;
  const int rows_left = first_column + column < matrix.columns ? matrix.rows - first_row - row : 0;
  const float* source = data + (first_row + row) * matrix.ld + first_column + column;
#pragma unroll
  for (int i = 0; i < rows; i += step, source += step * matrix.ld)
    tile(row + i, column) = i < rows_left ? *source : 0;
}

/// The same for either layout. Neighbouring threads always take neighbours in memory.
template <int rows, int columns, int threads>
__device__ void copy_tile(const MatrixAt<const float>& matrix, int first_row, int first_column, auto tile) {
  if (matrix.layout == Layout::row)
    return copy_rows<rows, columns, threads>(matrix.data, matrix, first_row, first_column, tile);
  copy_rows<columns, rows, threads>(matrix.data, matrix.transposed(), first_column, first_row,
                                    [&](int column, int row) -> float& { return tile(row, column); });
}

}  // namespace gx::gemm
