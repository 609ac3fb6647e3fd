// slip: (n + 255) / 256 => (n + 128) / 256
__global__ void negate(const float* in, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = -in[i];
}

void solve(const float* in, float* out, int n) { negate<<<(n + 255) / 256, 256>>>(in, out, n); }
