// With only a few rows or columns in C, each element of the large operand is used only a few times, so all
// that matters is to read it once, at the memory's full speed. Square tiles would compute mostly padding. So
// a tile is a few rows of 32 columns here, and a block's threads share out k. That suits a small C too, which
// has too few square tiles to fill the GPU.
#include "compute/backends/cuda/launch.cuh"
#include "compute/labs/gemm/product.h"

namespace gx::gemm {
namespace {

constexpr int tile_columns = 32;
constexpr int most_rows = 8;

/// A thread takes four columns, and one value of k in every `sharers`. Neighbouring lanes go the way that B
/// lies in memory. Beyond the edge of C, it repeats the last row or column.
template <int rows, int sharers, bool in_vectors>
__global__ __launch_bounds__(sharers* tile_columns / 4,
                             rows == most_rows ? 2 : 1) void thin_gemm(Product<float> product) {
  const auto& [a, b, c, alpha, beta] = product;
  const bool b_along_k = !in_vectors && b.layout == Layout::column;
  const int own_column = 4 * (b_along_k ? threadIdx.x / sharers : threadIdx.x % 8);
  const int own_k = b_along_k ? threadIdx.x % sharers : threadIdx.x / 8;
  const int first_row = blockIdx.y * rows;
  const int column = blockIdx.x * tile_columns + own_column;
  const float* from_a[rows];
  const float* from_b[4];
  for (int i = 0; i < rows; ++i) from_a[i] = &a(min(first_row + i, static_cast<int>(a.rows) - 1), own_k);
  for (int j = 0; j < 4; ++j) from_b[j] = &b(own_k, min(column + j, static_cast<int>(b.columns) - 1));
  const int steps = column < b.columns ? divide_up(b.rows - own_k, sharers) : 0;
  const Index a_step = sharers * a.column_stride();
  const Index b_step = sharers * b.row_stride();

  // What no other block wants is streamed past the cache, so that it pushes nothing out.
  const auto read = [](const auto* place) { return rows < most_rows ? __ldcs(place) : __ldg(place); };
  float sums[rows][4] = {};
#pragma unroll(rows == 1 ? 8 : 4)
  for (int step = 0; step < steps; ++step) {
    alignas(16) float four[4];
    if (in_vectors)
      reinterpret_cast<float4&>(four) = read(reinterpret_cast<const float4*>(from_b[0] + step * b_step));
    for (int j = 0; !in_vectors && j < 4; ++j) four[j] = read(from_b[j] + step * b_step);
    for (int i = 0; i < rows; ++i) {
      const float number = __ldg(from_a[i] + step * a_step);
      for (int j = 0; j < 4; ++j) sums[i][j] += number * four[j];
    }
  }

  __shared__ float partial_sums[sharers][rows * tile_columns + 1];
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < 4; ++j) partial_sums[own_k][i * tile_columns + own_column + j] = sums[i][j];
  }
  __syncthreads();
  const int row = first_row + threadIdx.x / tile_columns;
  const int result_column = blockIdx.x * tile_columns + threadIdx.x % tile_columns;
  if (threadIdx.x >= rows * tile_columns || !c.has(row, result_column)) return;
  float sum = 0;
#pragma unroll
  for (int i = 0; i < sharers; ++i) sum += partial_sums[i][threadIdx.x];
  product.store(row, result_column, sum);
}

template <int rows, int sharers>
void launch_thin(const Product<float>& product, cudaStream_t stream) {
  const bool in_vectors =
      product.b.layout == Layout::row && product.b.ld % 4 == 0 && product.b.columns % 4 == 0;
  const auto kernel = in_vectors ? thin_gemm<rows, sharers, true> : thin_gemm<rows, sharers, false>;
  const dim3 blocks(blocks_for(product.c.columns, tile_columns), blocks_for(product.c.rows, rows));
  kernel<<<blocks, sharers * tile_columns / 4, 0, stream>>>(product);
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return launch_each(parts_of(whole_call(problem, buffers), device, 1), [&](const Part& part) {
    const Product<float> product = Product<float>(problem, part).with_few_rows();
    const Index rows = product.c.rows;
    const auto launch = rows == 1   ? launch_thin<1, 128>
                        : rows <= 4 ? launch_thin<4, 64>
                                    : launch_thin<most_rows, 32>;
    launch(product, device.stream());
  });
}

std::string limit(const Problem& problem) {
  const std::string reason = own_kernel_limit(Precision::f32)(problem);
  const BlasCall& call = dynamic_cast<const GemmProblem&>(problem).call;
  const bool is_small = call.m * call.n <= 1 << 17 && call.m * call.n * call.k <= 3 << 24;
  // With a longer k, there would be too few blocks for it.
  const bool fits = (std::min(call.m, call.n) <= most_rows || is_small) &&
                    call.k <= std::max<Index>(2048, 4 * std::max(call.m, call.n));
  return !reason.empty() || fits
             ? reason
             : "takes a small product or a C of 8 rows or columns at most, and no very long k";
}

}  // namespace

Kernel cuda_thin() {
  return make_kernel(prepare,
                     {.experiment = "gemm",
                      .name = "thin",
                      .idea = "For a small or thin C: tiles of a few rows, whose threads share out k.",
                      .limit = limit});
}

}  // namespace gx::gemm
