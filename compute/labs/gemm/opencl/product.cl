// What the pipelined kernel is given, and how it finds its place. C is row-major, as product.h explains. The
// build options give the layouts and the numbers of its Tiling.
#define PRODUCT_ARGUMENTS                                                                                   \
  __global const float *restrict a, long a_start, long lda, __global const float *restrict b, long b_start, \
      long ldb, __global float *restrict c, long c_start, long ldc, int rows, int columns, int inner,       \
      int range_length, float alpha, float beta, int a_by_rows, int b_by_rows

#define ITEM ((int)get_local_id(0))
// Work-groups are numbered along the rows of C, and then by their range of k.
#define GROUPS_ACROSS ((columns + TILE_COLUMNS - 1) / TILE_COLUMNS)
#define GROUPS_DOWN ((rows + TILE_ROWS - 1) / TILE_ROWS)
#define FIRST_ROW ((int)get_group_id(0) / GROUPS_ACROSS % GROUPS_DOWN * TILE_ROWS)
#define FIRST_COLUMN ((int)get_group_id(0) % GROUPS_ACROSS * TILE_COLUMNS)
#define RANGE ((int)get_group_id(0) / GROUPS_ACROSS / GROUPS_DOWN)

// Finishes an element of C, if there is one there. With beta = 0, C is not read, so it may hold NaN.
#define STORE(row, column, sum)                                             \
  if ((row) < rows && (column) < columns) {                                 \
    __global float* element = c + c_start + (row) * ldc + (column);         \
    *element = beta == 0 ? alpha * (sum) : alpha * (sum) + beta * *element; \
  }

// A GPU gains from knowing the layouts when it compiles, and keeps an array in registers only if its loops
// are unrolled. A CPU would just compile more often, and for longer.
#if IS_GPU
#define UNROLL _Pragma("unroll")
#else
#define UNROLL
#define A_BY_ROWS a_by_rows
#define B_BY_ROWS b_by_rows
#define ALIGNED 0
#endif
