// A block now copies its 16 rows of A and 16 columns of B into shared memory, 64 values of k at a time. There
// each element serves 16 threads, which cuts the loads from global memory by 16.
//
// C = alpha · A · B + beta · C, where A is m × k and B is k × n. A stride is the distance in memory from one
// row, or one column, to the next: for a plain row-major A they are k and 1. C is row-major.

// A block computes one tile of C.
constexpr int tile_rows = 16;
constexpr int tile_columns = 16;
constexpr int tile_depth = 64;  // how much of k it takes at a time
constexpr int threads = tile_rows * tile_columns;

// The block's threads together copy height × width elements. The matrix ends after `rows` and `columns`, and
// zeros fill the rest. In either layout, neighbouring threads take neighbours in memory.
template <int height, int width, class Tile, class Input>
__device__ void copy_tile(Tile& tile, const Input* corner, int rows, int columns, size_t row_stride,
                          size_t column_stride) {
  static_assert(threads % height == 0 && threads % width == 0 && height * width % threads == 0);
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  const bool row_major = column_stride == 1;
  int y = row_major ? thread / width : thread % height;
  int x = row_major ? thread % width : thread / height;
  const int y_step = row_major ? threads / width : 0;
  const int x_step = row_major ? 0 : threads / height;
  const Input* source = &corner[y * row_stride + x * column_stride];
#pragma unroll
  for (int done = 0; done < height * width; done += threads) {
    tile[y][x] = y < rows && x < columns ? *source : 0;
    y += y_step;
    x += x_step;
    source += y_step * row_stride + x_step * column_stride;
  }
}

template <class Input, class Real>
__global__ void shared_tiles_gemm(  //
    const Input* a, const Input* b, Real* c, int m, int n, int k, Real alpha, Real beta, size_t a_row_stride,
    size_t a_column_stride, size_t b_row_stride, size_t b_column_stride, size_t c_row_stride) {
  // The 4 keep a warp's two rows of A off each other's banks.
  __shared__ __align__(16) Real a_tile[tile_rows][tile_depth + 4];
  __shared__ __align__(16) Real b_tile[tile_depth][tile_columns];
  const int first_row = blockIdx.y * tile_rows;
  const int first_column = blockIdx.x * tile_columns;
  const int y = threadIdx.y;
  const int x = threadIdx.x;

  Real sum = 0;
  for (int first_k = 0; first_k < k; first_k += tile_depth) {
    const Input* a_corner = &a[first_row * a_row_stride + first_k * a_column_stride];
    const Input* b_corner = &b[first_k * b_row_stride + first_column * b_column_stride];
    copy_tile<tile_rows, tile_depth>(a_tile, a_corner, m - first_row, k - first_k, a_row_stride,
                                     a_column_stride);
    copy_tile<tile_depth, tile_columns>(b_tile, b_corner, k - first_k, n - first_column, b_row_stride,
                                        b_column_stride);
    __syncthreads();  // no thread reads the tiles until they are whole

#pragma unroll
    for (int i = 0; i < tile_depth; ++i) sum += a_tile[y][i] * b_tile[i][x];
    __syncthreads();  // no thread overwrites them until all have read them
  }

  const int row = first_row + y;
  const int column = first_column + x;
  if (row >= m || column >= n) return;  // only now, since every thread must reach the barriers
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
  shared_tiles_gemm<<<grid, block, 0, stream>>>(  //
      a, b, c, m, n, k, alpha, beta, a_row_stride, a_column_stride, b_row_stride, b_column_stride,
      c_row_stride);
}
