// slip: column * rows + row => column * columns + row
__global__ void transpose(const float* in, float* out, int rows, int columns) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < rows && column < columns) out[column * rows + row] = in[row * columns + column];
}

void solve(const float* in, float* out, int rows, int columns) {
  const dim3 block(32, 8);
  const dim3 grid((columns + 31) / 32, (rows + 7) / 8);
  transpose<<<grid, block>>>(in, out, rows, columns);
}
