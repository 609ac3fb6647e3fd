// slip: 3 * (row * columns + column) => 3 * row * columns + column
__global__ void to_grey(const int* picture, int* grey, int rows, int columns) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows || column >= columns) return;
  const int* pixel = picture + 3 * (row * columns + column);
  grey[row * columns + column] = (3 * pixel[0] + 6 * pixel[1] + pixel[2]) / 10;
}

void solve(const int* picture, int* grey, int rows, int columns) {
  const dim3 block(32, 8);
  const dim3 grid((columns + 31) / 32, (rows + 7) / 8);
  to_grey<<<grid, block>>>(picture, grey, rows, columns);
}
