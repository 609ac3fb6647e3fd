// slip: i + 1 < n => i < n
__global__ void subtract(const float* in, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + 1 < n) out[i] = in[i + 1] - in[i];
}

void solve(const float* in, float* out, int n) { subtract<<<(n + 255) / 256, 256>>>(in, out, n); }
