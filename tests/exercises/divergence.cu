// slip: 2 * (blockIdx.x * blockDim.x + threadIdx.x) => 2 * blockIdx.x * blockDim.x + threadIdx.x
__global__ void relax(float* values, int n, int steps) {
  const int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
  if (i >= n) return;
  float value = values[i];
  for (int step = 0; step < steps; ++step) value = value / 2 + 1;
  values[i] = value;
}

void solve(float* values, int n, int steps) { relax<<<(n + 511) / 512, 256>>>(values, n, steps); }
