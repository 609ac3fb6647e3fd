// slip: steps % 2 == 1 => false
__global__ void spread(const float* old, float* next, int rows, int columns) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows || column >= columns) return;
  const int i = row * columns + column;
  const bool is_inner = row > 0 && row < rows - 1 && column > 0 && column < columns - 1;
  next[i] = is_inner ? (old[i - 1] + old[i + 1] + old[i - columns] + old[i + columns]) / 4 : old[i];
}

void solve(float* plate, int rows, int columns, int steps) {
  const dim3 block(32, 8);
  const dim3 grid((columns + 31) / 32, (rows + 7) / 8);
  const size_t bytes = sizeof(float) * rows * columns;
  float* spare = nullptr;
  cudaMalloc(&spare, bytes);
  for (int step = 0; step < steps; ++step)
    spread<<<grid, block>>>(step % 2 ? spare : plate, step % 2 ? plate : spare, rows, columns);
  if (steps % 2 == 1) cudaMemcpy(plate, spare, bytes, cudaMemcpyDeviceToDevice);
  cudaFree(spare);
}
