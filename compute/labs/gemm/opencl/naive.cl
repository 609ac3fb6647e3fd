// A work-item for each element of C. Neighbouring work-items take neighbouring rows. In a row-major A their
// elements lie a whole row apart, so each of their loads is a transaction of its own.
//
// C = alpha · A · B + beta · C, where A is m × k and B is k × n. A stride is the distance in memory from one
// row, or one column, to the next: for a plain row-major A they are k and 1. C is row-major.

#ifndef REAL  // the build may choose other types: INPUT for A and B, and REAL for C and the sums
#define REAL float
#define INPUT float
#define TO_REAL(input) (input)
#endif

// Launch a work-group of 256 items for each tile of C, in one dimension.
#define TILE_ROWS 32
#define TILE_COLUMNS 8

__kernel void gemm(  //
    __global const INPUT* restrict a, __global const INPUT* restrict b, __global REAL* restrict c, int m,
    int n, int k, REAL alpha, REAL beta, long a_row_stride, long a_column_stride, long b_row_stride,
    long b_column_stride, long c_row_stride, long a_start, long b_start, long c_start) {
  a += a_start;  // a host cannot point into a buffer, so it says where each matrix starts
  b += b_start;
  c += c_start;
  const uint tiles_across = (n + TILE_COLUMNS - 1) / TILE_COLUMNS;
  const int first_row = (uint)get_group_id(0) / tiles_across * TILE_ROWS;
  const int first_column = (uint)get_group_id(0) % tiles_across * TILE_COLUMNS;
  const int row = first_row + get_local_id(0) % TILE_ROWS;
  const int column = first_column + get_local_id(0) / TILE_ROWS;
  if (row >= m || column >= n) return;

  REAL sum = 0;
  for (int i = 0; i < k; ++i) {
    sum += TO_REAL(a[row * a_row_stride + i * a_column_stride]) *
           TO_REAL(b[i * b_row_stride + column * b_column_stride]);
  }

  __global REAL* result = &c[row * c_row_stride + column];
  *result = beta == 0 ? alpha * sum : alpha * sum + beta * *result;  // with beta = 0, C may hold anything
}
