// Each work-item now keeps 8×8 elements of C in registers, where it had one. At each k it loads 8 elements of
// A and 8 of B from local memory, and makes 64 products of them. Before, each product took two loads.
//
// C = alpha · A · B + beta · C, where A is m × k and B is k × n. A stride is the distance in memory from one
// row, or one column, to the next: for a plain row-major A they are k and 1. C is row-major.

#ifndef REAL  // the build may choose other types: INPUT for A and B, and REAL for C and the sums
#define REAL float
#define INPUT float
#define TO_REAL(input) (input)
#endif
#ifndef UNROLL  // and may leave loops rolled, which is faster on a CPU
#define UNROLL _Pragma("unroll")
#endif

// Launch a work-group of 256 items for each tile of C, in one dimension.
#define TILE_ROWS 128
#define TILE_COLUMNS 128
#define TILE_DEPTH 8  // how much of k it takes at a time
#define PADDING 4     // spreads a column of a tile over the banks
#define PATCH 8       // a work-item computes PATCH × PATCH elements
#define ITEMS ((TILE_ROWS / PATCH) * (TILE_COLUMNS / PATCH))

// The group's work-items together copy height × width elements. The matrix ends after `rows` and `columns`,
// and zeros fill the rest. In either layout, neighbouring work-items take neighbours in memory.
static inline void copy_tile(__local REAL* tile, int height, int width, __global const INPUT* corner,
                             int rows, int columns, long row_stride, long column_stride) {
  const uint item = get_local_id(0);
  const bool row_major = column_stride == 1;
  int y = row_major ? item / width : item % height;
  int x = row_major ? item % width : item / height;
  const int y_step = row_major ? ITEMS / width : 0;
  const int x_step = row_major ? 0 : ITEMS / height;
  __global const INPUT* source = &corner[y * row_stride + x * column_stride];
  UNROLL for (int done = 0; done < height * width; done += ITEMS) {
    tile[y * (width + PADDING) + x] = y < rows && x < columns ? TO_REAL(*source) : 0;
    y += y_step;
    x += x_step;
    source += y_step * row_stride + x_step * column_stride;
  }
}

__kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void gemm(  //
    __global const INPUT* restrict a, __global const INPUT* restrict b, __global REAL* restrict c, int m,
    int n, int k, REAL alpha, REAL beta, long a_row_stride, long a_column_stride, long b_row_stride,
    long b_column_stride, long c_row_stride, long a_start, long b_start, long c_start) {
  a += a_start;  // a host cannot point into a buffer, so it says where each matrix starts
  b += b_start;
  c += c_start;
  const uint tiles_across = (n + TILE_COLUMNS - 1) / TILE_COLUMNS;
  const int first_row = (uint)get_group_id(0) / tiles_across * TILE_ROWS;
  const int first_column = (uint)get_group_id(0) % tiles_across * TILE_COLUMNS;
  const int y = get_local_id(0) / (TILE_COLUMNS / PATCH) * PATCH;
  const int x = get_local_id(0) % (TILE_COLUMNS / PATCH) * PATCH;
  __local REAL a_tile[TILE_DEPTH][TILE_ROWS + PADDING] __attribute__((aligned(16)));  // transposed
  __local REAL b_tile[TILE_DEPTH][TILE_COLUMNS + PADDING] __attribute__((aligned(16)));

  REAL sums[PATCH][PATCH] = {{0}};  // in registers, as long as every loop over it is unrolled
  for (int first_k = 0; first_k < k; first_k += TILE_DEPTH) {
    __global const INPUT* a_corner = &a[first_row * a_row_stride + first_k * a_column_stride];
    __global const INPUT* b_corner = &b[first_k * b_row_stride + first_column * b_column_stride];
    copy_tile(a_tile[0], TILE_DEPTH, TILE_ROWS, a_corner, k - first_k, m - first_row, a_column_stride,
              a_row_stride);  // exchanged, to transpose
    copy_tile(b_tile[0], TILE_DEPTH, TILE_COLUMNS, b_corner, k - first_k, n - first_column, b_row_stride,
              b_column_stride);
    barrier(CLK_LOCAL_MEM_FENCE);  // no work-item reads the tiles until they are whole

    UNROLL for (int i = 0; i < TILE_DEPTH; ++i) {
      UNROLL for (int dy = 0; dy < PATCH; ++dy) {
        UNROLL for (int dx = 0; dx < PATCH; ++dx) sums[dy][dx] += a_tile[i][y + dy] * b_tile[i][x + dx];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // no work-item overwrites them until all have read them
  }

  UNROLL for (int dy = 0; dy < PATCH; ++dy) {
    UNROLL for (int dx = 0; dx < PATCH; ++dx) {
      const int row = first_row + y + dy;
      const int column = first_column + x + dx;
      if (row >= m || column >= n) continue;
      __global REAL* result = &c[row * c_row_stride + column];
      *result = beta == 0 ? alpha * sums[dy][dx] : alpha * sums[dy][dx] + beta * *result;
    }
  }
}
