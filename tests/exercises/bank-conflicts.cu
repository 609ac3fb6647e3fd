// slip: [32][33] => [32][34]
__global__ void transpose(const float* in, float* out, int rows, int columns) {
  __shared__ float tile[32][33];
  const int top = blockIdx.y * 32, left = blockIdx.x * 32;
  const int x = threadIdx.x, y = threadIdx.y;
  if (top + y < rows && left + x < columns) tile[y][x] = in[(top + y) * columns + left + x];
  __syncthreads();
  if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
}

void solve(const float* in, float* out, int rows, int columns) {
  transpose<<<dim3((columns + 31) / 32, (rows + 31) / 32), dim3(32, 32)>>>(in, out, rows, columns);
}
