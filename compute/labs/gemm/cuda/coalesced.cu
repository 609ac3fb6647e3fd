// The naive kernel with threadIdx.x and y exchanged, so that a warp takes 32 columns of one row. Its threads
// read the same element of A, and 32 neighbours in a row-major B. Those loads merge into five transactions.
//
// C = alpha · A · B + beta · C, where A is m × k and B is k × n. A stride is the distance in memory from one
// row, or one column, to the next: for a plain row-major A they are k and 1. C is row-major.

// A block computes one tile of C.
constexpr int tile_rows = 8;
constexpr int tile_columns = 32;

template <class Input, class Real>
__global__ void coalesced_gemm(  //
    const Input* a, const Input* b, Real* c, int m, int n, int k, Real alpha, Real beta, size_t a_row_stride,
    size_t a_column_stride, size_t b_row_stride, size_t b_column_stride, size_t c_row_stride) {
  const int row = blockIdx.y * tile_rows + threadIdx.y;
  const int column = blockIdx.x * tile_columns + threadIdx.x;
  if (row >= m || column >= n) return;

  Real sum = 0;
  for (int i = 0; i < k; ++i)
    sum += a[row * a_row_stride + i * a_column_stride] * b[i * b_row_stride + column * b_column_stride];

  Real* result = &c[row * c_row_stride + column];
  *result = beta == 0 ? alpha * sum : alpha * sum + beta * *result;  // with beta = 0, C may hold anything
}

template <class Input, class Real>
void multiply(const Input* a, const Input* b, Real* c, int m, int n, int k, Real alpha, Real beta,
              size_t a_row_stride, size_t a_column_stride, size_t b_row_stride, size_t b_column_stride,
              size_t c_row_stride, cudaStream_t stream = nullptr) {
  const dim3 block(tile_columns, tile_rows);
  // A grid's y may be at most 65,535, so a taller C takes several calls.
  const dim3 grid((n + tile_columns - 1) / tile_columns, (m + tile_rows - 1) / tile_rows);
  coalesced_gemm<<<grid, block, 0, stream>>>(  //
      a, b, c, m, n, k, alpha, beta, a_row_stride, a_column_stride, b_row_stride, b_column_stride,
      c_row_stride);
}
