// slip: __syncthreads();  // before => // before
__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float from_a[16][16], from_b[16][16];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
  float sum = 0;
  for (int start = 0; start < k; start += 16) {
    from_a[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    from_b[y][x] = start + y < k && column < n ? b[(start + y) * n + column] : 0;
    __syncthreads();
    for (int i = 0; i < 16; ++i) sum += from_a[y][i] * from_b[i][x];
    __syncthreads();  // before the next squares
  }
  if (row < m && column < n) c[row * n + column] = sum;
}

void solve(const float* a, const float* b, float* c, int m, int n, int k) {
  multiply<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(a, b, c, m, n, k);
}
