// slip: i < starts[row + 1] => i <= starts[row + 1]
__global__ void multiply(const int* starts, const int* places, const float* values, const float* x, float* y,
                         int rows) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int i = starts[row]; i < starts[row + 1]; ++i) sum += values[i] * x[places[i]];
  y[row] = sum;
}

void solve(const int* starts, const int* places, const float* values, const float* x, float* y, int rows,
           int columns, int stored) {
  multiply<<<(rows + 127) / 128, 128>>>(starts, places, values, x, y, rows);
}
