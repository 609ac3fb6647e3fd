// The definition, with a work-item for each element of C. Neighbouring work-items take neighbouring rows,
// so at each k they read elements of a row-major A that lie a whole row apart, and no two loads merge.
#include "compute/labs/gemm/opencl/product.cl"

__kernel void gemm(PRODUCT_ARGUMENTS) {
  const int row = FIRST_ROW + ITEM % 32;
  const int column = FIRST_COLUMN + ITEM / 32;
  if (row >= rows || column >= columns) return;
  REAL sum = 0;
  for (int k = 0; k < inner; ++k) sum += A(row, k) * B(k, column);
  STORE(row, column, sum)
}
