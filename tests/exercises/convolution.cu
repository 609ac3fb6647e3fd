// slip: c >= 0 && c < columns => r * columns + c >= 0 && c < columns
__global__ void convolve(const float* in, const float* filter, float* out, int rows, int columns) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows || column >= columns) return;
  float sum = 0;
  for (int y = 0; y < 5; ++y) {
    for (int x = 0; x < 5; ++x) {
      const int r = row + y - 2, c = column + x - 2;
      if (r >= 0 && r < rows && c >= 0 && c < columns) sum += filter[y * 5 + x] * in[r * columns + c];
    }
  }
  out[row * columns + column] = sum;
}

void solve(const float* in, const float* filter, float* out, int rows, int columns) {
  const dim3 block(32, 8);
  const dim3 grid((columns + 31) / 32, (rows + 7) / 8);
  convolve<<<grid, block>>>(in, filter, out, rows, columns);
}
