// slip: (n + 255) / 256, 256 => 1, n
__global__ void add_twice(const float* x, float* y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += 2 * x[i];
}

void solve(const float* x, float* y, int n) { add_twice<<<(n + 255) / 256, 256>>>(x, y, n); }
