// slip: row * columns + column => column * rows + row
__global__ void add_row_number(int* table, int rows, int columns) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < rows && column < columns) table[row * columns + column] += row;
}

void solve(int* table, int rows, int columns) {
  const dim3 block(32, 8);
  const dim3 grid((columns + 31) / 32, (rows + 7) / 8);
  add_row_number<<<grid, block>>>(table, rows, columns);
}
