// With only a few rows or columns in C, each element of the large operand is used only a few times, so all
// that matters is to read it once, at the memory's full speed. Tiles would compute mostly padding.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/gemm/product.h"

namespace gx::gemm {
namespace {

constexpr int most_rows = 4;
constexpr int warps = 32;

/// A has `rows` rows at most, and a block takes 32 columns of B. Its lanes go the way that B lies in memory.
template <int rows, bool b_along_k>
__global__ __launch_bounds__(32 * warps) void thin_gemm(Product<float> product) {
  const auto& [a, b, c, alpha, beta] = product;
  const int own_column = b_along_k ? threadIdx.y : threadIdx.x;
  const int own_k = b_along_k ? threadIdx.x : threadIdx.y;
  const int column = blockIdx.x * 32 + own_column;
  const int length = column < b.columns ? b.rows : 0;
  float sums[rows] = {};
  const float* from_a = &a(0, own_k);
  const float* from_b = &b(own_k, column);
#pragma unroll 16 / rows
  for (int k = own_k; k < length; k += 32, from_a += 32 * a.column_stride(), from_b += 32 * b.row_stride()) {
    const float number = __ldg(from_b);
    for (int row = 0; row < rows; ++row)
      sums[row] += __ldg(from_a + min(row, int(a.rows) - 1) * a.row_stride()) * number;
  }

  __shared__ float partial_sums[rows][32][32 + 1];
  for (int row = 0; row < rows; ++row) partial_sums[row][own_k][own_column] = sums[row];
  __syncthreads();
  const int row = threadIdx.y;
  const int result_column = blockIdx.x * 32 + threadIdx.x;
  if (!c.has(row, result_column)) return;
  float sum = 0;
  for (int i = 0; i < 32; ++i) sum += partial_sums[row][i][threadIdx.x];
  float& result = c(row, result_column);
  result = beta == 0 ? alpha * sum : alpha * sum + beta * result;
}

template <int rows>
void launch_thin(const Product<float>& product, cudaStream_t stream) {
  const auto kernel = product.b.layout == Layout::column ? thin_gemm<rows, true> : thin_gemm<rows, false>;
  kernel<<<blocks_for(product.c.columns, 32), dim3(32, warps), 0, stream>>>(product);
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return launch_each(parts_of(whole_call(problem, buffers), device, 1), [&](const Part& part) {
    Product<float> product(problem, part);
    // For few columns, Cᵀ = Bᵀ · Aᵀ has few rows.
    if (const auto [a, b, c, alpha, beta] = product; c.rows > c.columns) {
      product.a = {b.transposed(), b.data};
      product.b = {a.transposed(), a.data};
      product.c = {c.transposed(), c.data};
    }
    product.c.rows == 1 ? launch_thin<1>(product, device.stream())
                        : launch_thin<most_rows>(product, device.stream());
  });
}

std::string limit(const Problem& problem) {
  const std::string reason = own_kernel_limit(Precision::f32)(problem);
  const BlasCall& call = dynamic_cast<const GemmProblem&>(problem).call;
  // With a longer k, there would be too few blocks for it.
  const bool thin =
      std::min(call.m, call.n) <= most_rows && call.k <= std::max<Index>(2048, 4 * std::max(call.m, call.n));
  return !reason.empty() || thin
             ? reason
             : "takes a C of 4 rows or columns at most, whose other side is not far shorter than k";
}

}  // namespace

Kernel cuda_thin() {
  return make_kernel(
      prepare, {.experiment = "gemm",
                .name = "thin",
                .idea = "For a C of a few rows or columns: reads the large operand once, with no tiles.",
                .limit = limit});
}

}  // namespace gx::gemm
