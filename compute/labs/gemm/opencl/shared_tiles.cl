// A work-group copies 16 rows of A and 16 columns of B into local memory, 64 values of k at a time. There
// each element serves 16 work-items, which cuts the loads from global memory by 16.
#include "compute/labs/gemm/opencl/copy_tile.cl"

#define SIDE TILE_ROWS
#define PITCH (SIDE + 1)  // the 1 keeps a copy along k off one bank

__kernel void gemm(PRODUCT_ARGUMENTS) {
  __local float a_tile[DEPTH][PITCH];
  __local float b_tile[DEPTH][PITCH];
  const int row = ITEM / SIDE;
  const int column = ITEM % SIDE;

  float sum = 0;
  for (int first_k = 0; first_k < inner; first_k += DEPTH) {
    copy_tile(a_tile[0], PITCH, SIDE, A_BY_ROWS, a + a_start, lda, FIRST_ROW, rows, first_k, inner);
    copy_tile(b_tile[0], PITCH, SIDE, !B_BY_ROWS, b + b_start, ldb, FIRST_COLUMN, columns, first_k, inner);
    barrier(CLK_LOCAL_MEM_FENCE);  // the tiles are whole
    UNROLL for (int k = 0; k < DEPTH; ++k) sum += a_tile[k][row] * b_tile[k][column];
    barrier(CLK_LOCAL_MEM_FENCE);  // everyone is done with them
  }
  STORE(FIRST_ROW + row, FIRST_COLUMN + column, sum)
}
