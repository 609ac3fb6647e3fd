// slip: int sum = 0 => int sum = sums[column]
__global__ void sum_columns(const int* table, int* sums, int rows, int columns) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  if (column >= columns) return;
  int sum = 0;
  for (int row = 0; row < rows; ++row) sum += table[row * columns + column];
  sums[column] = sum;
}

void solve(const int* table, int* sums, int rows, int columns) {
  sum_columns<<<(columns + 63) / 64, 64>>>(table, sums, rows, columns);
}
