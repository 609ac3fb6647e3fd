// The naive kernel with its two indices exchanged. Neighbouring work-items now read the same element of A,
// and neighbours in a row-major B, so their loads merge.
#include "compute/labs/gemm/opencl/product.cl"

__kernel void gemm(PRODUCT_ARGUMENTS) {
  const int row = FIRST_ROW + ITEM / 32;
  const int column = FIRST_COLUMN + ITEM % 32;
  if (row >= rows || column >= columns) return;
  float sum = 0;
  for (int k = 0; k < inner; ++k) sum += A(row, k) * B(k, column);
  STORE(row, column, sum)
}
