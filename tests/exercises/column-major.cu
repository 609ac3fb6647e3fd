// slip: (m + 31) / 32, (n + 7) / 8 => (n + 31) / 32, (m + 7) / 8
__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  const int column = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m || column >= n) return;
  float sum = 0;
  for (int i = 0; i < k; ++i) sum += a[i * m + row] * b[column * k + i];
  c[column * m + row] = sum;
}

void solve(const float* a, const float* b, float* c, int m, int n, int k) {
  multiply<<<dim3((m + 31) / 32, (n + 7) / 8), dim3(32, 8)>>>(a, b, c, m, n, k);
}
