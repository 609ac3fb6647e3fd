// A thread for each element of C. The 32 threads of a warp differ in threadIdx.x, so here they take 32 rows.
// In a row-major A their elements lie a whole row apart, and one load costs 32 transactions.
//
// C = alpha · A · B + beta · C, where A is m × k and B is k × n. A stride is the distance in memory from one
// row, or one column, to the next: for a plain row-major A they are k and 1. C is row-major.

// A block computes one tile of C.
constexpr int tile_rows = 32;
constexpr int tile_columns = 8;

template <class Input, class Real>
__global__ void naive_gemm(  //
    const Input* a, const Input* b, Real* c, int m, int n, int k, Real alpha, Real beta, size_t a_row_stride,
    size_t a_column_stride, size_t b_row_stride, size_t b_column_stride, size_t c_row_stride) {
  const int row = blockIdx.y * tile_rows + threadIdx.x;
  const int column = blockIdx.x * tile_columns + threadIdx.y;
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
  const dim3 block(tile_rows, tile_columns);
  // A grid's y may be at most 65,535, so a taller C takes several calls.
  const dim3 grid((n + tile_columns - 1) / tile_columns, (m + tile_rows - 1) / tile_rows);
  naive_gemm<<<grid, block, 0, stream>>>(  //
      a, b, c, m, n, k, alpha, beta, a_row_stride, a_column_stride, b_row_stride, b_column_stride,
      c_row_stride);
}
