// Each work-item keeps an 8×8 tile of C in registers. At each k it loads 8 elements of A and 8 of B from
// local memory, and makes 64 products of them. Arithmetic now outweighs loads.
#include "compute/labs/gemm/opencl/copy_tile.cl"

#define PITCH (TILE_ROWS + 4)  // the 4 keep a copy along k off one bank

__kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void gemm(PRODUCT_ARGUMENTS) {
  __local float a_tile[DEPTH][PITCH] __attribute__((aligned(16)));
  __local float b_tile[DEPTH][PITCH] __attribute__((aligned(16)));
  const int row = ITEM / COLUMN_LANES * OWN_ROWS;
  const int column = ITEM % COLUMN_LANES * OWN_COLUMNS;

  float sums[OWN_ROWS][OWN_COLUMNS] = {{0}};
  for (int first_k = 0; first_k < inner; first_k += DEPTH) {
    copy_tile(a_tile[0], PITCH, TILE_ROWS, A_BY_ROWS, a + a_start, lda, FIRST_ROW, rows, first_k, inner);
    copy_tile(b_tile[0], PITCH, TILE_COLUMNS, !B_BY_ROWS, b + b_start, ldb, FIRST_COLUMN, columns, first_k,
              inner);
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL for (int k = 0; k < DEPTH; ++k) {
      UNROLL for (int i = 0; i < OWN_ROWS; ++i) {
        UNROLL for (int j = 0; j < OWN_COLUMNS; ++j) sums[i][j] += a_tile[k][row + i] * b_tile[k][column + j];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  UNROLL for (int i = 0; i < OWN_ROWS; ++i) {
    UNROLL for (int j = 0; j < OWN_COLUMNS; ++j)
        STORE(FIRST_ROW + row + i, FIRST_COLUMN + column + j, sums[i][j])
  }
}
