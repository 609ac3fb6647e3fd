// What every rung is given, and how it finds its place. C is row-major, as product.h explains. The build
// options give the types, the layouts and the numbers of the rung's Tiling.
#define PRODUCT_ARGUMENTS                                                                                   \
  __global const INPUT *restrict a, long a_start, long lda, __global const INPUT *restrict b, long b_start, \
      long ldb, __global REAL *restrict c, long c_start, long ldc, int rows, int columns, int inner,        \
      REAL alpha, REAL beta, int a_by_rows, int b_by_rows

#define A(row, k) LOAD(a + a_start + (A_BY_ROWS ? (row) * lda + (k) : (k) * lda + (row)))
#define B(k, column) LOAD(b + b_start + (B_BY_ROWS ? (k) * ldb + (column) : (column) * ldb + (k)))

#define LOAD_PLAIN(pointer) (*(pointer))
#define LOAD_F16(pointer) vload_half(0, (__global const half*)(pointer))
#define LOAD_BF16(pointer) as_float((uint)(*(pointer)) << 16)

#define ITEM ((int)get_local_id(0))
// Work-groups are numbered along the rows of C.
#define GROUPS_ACROSS ((columns + TILE_COLUMNS - 1) / TILE_COLUMNS)
#define FIRST_ROW ((int)get_group_id(0) / GROUPS_ACROSS * TILE_ROWS)
#define FIRST_COLUMN ((int)get_group_id(0) % GROUPS_ACROSS * TILE_COLUMNS)

// Finishes an element of C, if there is one there. With beta = 0, C is not read, so it may hold NaN.
#define STORE(row, column, sum)                                             \
  if ((row) < rows && (column) < columns) {                                 \
    __global REAL* element = c + c_start + (row) * ldc + (column);          \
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
