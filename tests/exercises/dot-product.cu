// slip: cudaMemset(result, 0, sizeof(float)); =>
__global__ void dot(const float* a, const float* b, float* result, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = i < n ? a[i] * b[i] : 0;
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(0xffffffff, sum, offset);
  if (threadIdx.x % 32 == 0) atomicAdd(result, sum);
}

void solve(const float* a, const float* b, float* result, int n) {
  cudaMemset(result, 0, sizeof(float));
  dot<<<(n + 255) / 256, 256>>>(a, b, result, n);
}
