// Register tiles in which nothing waits. While a block multiplies one pair of tiles, the next are on their
// way into shared memory, and while a thread multiplies at one k, its elements for the next are on their
// way into registers. Its elements lie in runs of four, so that a warp's loads never share a bank.
#pragma once

#include "compute/backends/cuda/launch.cuh"
#include "compute/labs/gemm/cuda/async_copy.cuh"
#include "compute/labs/gemm/cuda/ranges.cuh"
#include "compute/labs/gemm/tiling.h"

namespace gx::gemm::pipelined {

constexpr int depth = pipelined_tiling.depth;
constexpr int threads = pipelined_tiling.threads();

/// An operand's tile, stored by k. The 4 keep copies along k off each other's banks.
template <int width>
using Tile = float[depth][width + 4];

/// How an operand's lines run, and so how it can be copied.
enum class Lines { along_k, across_k, across_k_aligned };

/// A thread's share in copying the tiles of A, or of Bᵀ. So that copies need no checks, rows past the
/// matrix repeat its last ones, whose sums are never stored, and the partial tile of k comes first.
template <int width, Lines lines>
class TileCopier {
 public:
  __device__ TileCopier(const MatrixAt<const float>& matrix, int first_row, int first_k)
      : k_stride_(along_k ? 1 : matrix.ld),
        k_(along_k ? threadIdx.x % k_step : threadIdx.x / (threads / k_step)),
        row_(along_k ? threadIdx.x / k_step : threadIdx.x % (threads / k_step) * vector) {
#pragma unroll
    for (int i = 0; i < width / row_step; ++i) {
      const Index row = min(first_row + row_ + i * row_step, static_cast<int>(matrix.rows) - vector);
      sources_[i] = matrix.data + row * (along_k ? matrix.ld : 1) + (first_k + k_) * k_stride_;
    }
  }

  /// The first `missing` values of k become zeros.
  __device__ __forceinline__ void copy_next(Tile<width>& tile, int missing = 0) {
#pragma unroll
    for (int i = 0; i < width / row_step; ++i) {
#pragma unroll
      for (int k = 0; k < depth; k += k_step) {
        copy_async<4 * vector>(&tile[k_ + k][row_ + i * row_step], sources_[i] + k * stride(),
                               missing == 0 || k_ + k >= missing ? 4 * vector : 0);
      }
      sources_[i] += depth * stride();
    }
  }

 private:
  static constexpr bool along_k = lines == Lines::along_k;
  static constexpr int vector = lines == Lines::across_k_aligned ? 4 : 1;
  /// The piece of the tile that one copy by each thread covers.
  static constexpr int k_step =
      along_k ? pipelined_tiling.along_k.lanes : std::max(1, threads* vector / width);
  static constexpr int row_step = threads / k_step * vector;

  __device__ Index stride() const { return along_k ? 1 : k_stride_; }

  Index k_stride_;
  int k_;
  int row_;
  const float* sources_[width / row_step];
};

template <int count, int lanes>
__device__ __forceinline__ void load_runs(float (&registers)[count], const float* first) {
#pragma unroll
  for (int i = 0; i < count; i += 4)
    reinterpret_cast<float4&>(registers[i]) = *reinterpret_cast<const float4*>(first + i * lanes);
}

/// Each run of rows is moved along by one, which keeps a warp's threads off each other's banks.
__device__ __forceinline__ auto& skewed(auto& sums, int row, int column) {
  return sums[row][column + row / 4 % 4];
}

/// A tile of sums leaves by way of shared memory, so that a warp writes neighbours. The old values of C are
/// read several at a time, which overlaps the waits.
template <int rows, int pitch>
__device__ __forceinline__ void store_tile(const Product<float>& product, int first_row, int first_column,
                                           const float (&sums)[rows][pitch]) {
  constexpr int columns = pitch - 4;
  constexpr int rows_apart = threads / columns;
  constexpr int batch = 8;
  const int column = threadIdx.x % columns;
  const int rows_left = first_column + column < product.c.columns ? product.c.rows - first_row : 0;
  float* top = &product.c(first_row, first_column + column);
  const Index stride = product.c.row_stride();
#pragma unroll 1
  for (int row = threadIdx.x / columns; row < min(rows, rows_left); row += batch * rows_apart) {
    float old[batch];
#pragma unroll
    for (int i = 0, own = row; i < batch; ++i, own += rows_apart)
      old[i] = product.beta != 0 && own < rows_left ? product.beta * top[own * stride]
                                                    : -0.0F;  // changes no sum, not even -0
#pragma unroll
    for (int i = 0, own = row; i < batch; ++i, own += rows_apart) {
      if (own < rows_left) top[own * stride] = product.alpha * skewed(sums, own, column) + old[i];
    }
  }
}

/// Copies along k take more addresses, and so more registers.
constexpr int blocks_per_multiprocessor(Lines a, Lines b) {
  return a == Lines::along_k && b == Lines::along_k ? 3 : 4;
}

/// A Shape has a `tiling`, a number of `stages`, and each `thread`'s number in that tiling. The grid's x
/// counts tiles, and its y ranges of k.
template <class Shape, Lines a_lines, Lines b_lines>
__global__ __launch_bounds__(threads, blocks_per_multiprocessor(a_lines, b_lines)) void pipelined_gemm(
    Product<float> product, Ranges ranges) {
  constexpr Tiling tiling = Shape::tiling;
  constexpr int stages = Shape::stages;
  constexpr int rows = tiling.rows.per_thread();
  constexpr int columns = tiling.columns.per_thread();
  struct alignas(16) Stage {
    Tile<Shape::tiling.rows.per_block()> a;
    Tile<Shape::tiling.columns.per_block()> b;
  };
  __shared__ Stage ring[stages];
  let_next_kernel_start();
  const int first_row = tiling.first_row(product.c, blockIdx.x);
  const int first_column = tiling.first_column(product.c, blockIdx.x);
  const int thread = Shape::thread();
  const int row = tiling.row(thread);
  const int column = tiling.column(thread);

  const int first_k = blockIdx.y * ranges.length;
  const int length = min(ranges.length, static_cast<int>(product.a.columns) - first_k);
  const int tiles = (length + depth - 1) / depth;
  const int missing = tiles * depth - length;
  TileCopier<tiling.rows.per_block(), a_lines> a_copier(product.a, first_row, first_k - missing);
  TileCopier<tiling.columns.per_block(), b_lines> b_copier(product.b.turned(), first_column,
                                                           first_k - missing);
#pragma unroll
  for (int stage = 0; stage < stages - 1; ++stage) {
    if (stage < tiles) {
      a_copier.copy_next(ring[stage].a, stage == 0 ? missing : 0);
      b_copier.copy_next(ring[stage].b, stage == 0 ? missing : 0);
    }
    commit_copies();
  }
  wait_for_copies<stages - 2>();

  float sums[rows][columns] = {};
  alignas(16) float a[2][rows];
  alignas(16) float b[2][columns];
  Stage* current = ring;
  Stage* spare = ring + stages - 1;
  const auto load = [&](int k) {
    load_runs<rows, tiling.rows.lanes>(a[k % 2], &current->a[k][row]);
    load_runs<columns, tiling.columns.lanes>(b[k % 2], &current->b[k][column]);
  };
  load(0);
  for (int left = tiles; left > 0; --left) {
#pragma unroll
    for (int k = 0; k < depth; ++k) {
      if (k == depth - 1) {
        wait_for_copies<stages - 2>();
        spare = current;
        current = current == ring + stages - 1 ? ring : current + 1;
      }
      load((k + 1) % depth);
      if (k == 0 && left >= stages) a_copier.copy_next(spare->a);
      if (k == depth / 2) {
        if (left >= stages) b_copier.copy_next(spare->b);
        commit_copies();
      }
      // Back and forth, so that each product shares a factor with the last, which the core has at hand.
#pragma unroll
      for (int j = 0; j < columns; ++j) {
#pragma unroll
        for (int step = 0; step < rows; ++step) {
          const int i = j % 2 == 0 ? step : rows - 1 - step;
          sums[i][j] += a[k % 2][i] * b[k % 2][j];
        }
      }
    }
  }

  auto& results = reinterpret_cast<float(&)[tiling.rows.per_block()][tiling.columns.per_block() + 4]>(ring);
  static_assert(sizeof results <= sizeof ring);
  __syncthreads();
#pragma unroll
  for (int i = 0; i < rows; ++i) {
#pragma unroll
    for (int j = 0; j < columns; ++j)
      skewed(results, tiling.row(thread, i), tiling.column(thread, j)) = sums[i][j];
  }
  __syncthreads();
  store_tile(ranges.destination(product, blockIdx.y), first_row, first_column, results);
}

/// Calls `function` with the Lines of A, or of Bᵀ, as a constant.
auto visit_lines(const Matrix& matrix, const auto& function) {
  if (matrix.layout == Layout::row) return function(std::integral_constant<Lines, Lines::along_k>());
  if (matrix.ld % 4 != 0 || matrix.rows % 4 != 0)
    return function(std::integral_constant<Lines, Lines::across_k>());
  return function(std::integral_constant<Lines, Lines::across_k_aligned>());
}

template <class Shape>
void launch(const CudaDevice& device, const Product<float>& product, const Ranges& ranges) {
  const auto kernel = visit_lines(product.a, [&](auto a_lines) {
    return visit_lines(product.b.transposed(), [](auto b_lines) {
      return pipelined_gemm<Shape, decltype(a_lines)::value, decltype(b_lines)::value>;
    });
  });
  kernel<<<dim3(Shape::tiling.blocks(product.c), ranges.count), threads, 0, device.stream()>>>(product,
                                                                                               ranges);
  add_up_ranges(device, product, ranges);
}

}  // namespace gx::gemm::pipelined
