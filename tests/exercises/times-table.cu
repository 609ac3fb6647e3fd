// slip: row < rows && column < columns => row * columns + column < rows * columns
__global__ void multiply(const float* down, const float* across, float* table, int rows, int columns) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < rows && column < columns) table[row * columns + column] = down[row] * across[column];
}

void solve(const float* down, const float* across, float* table, int rows, int columns) {
  const dim3 block(32, 8);
  const dim3 grid((columns + 31) / 32, (rows + 7) / 8);
  multiply<<<grid, block>>>(down, across, table, rows, columns);
}
