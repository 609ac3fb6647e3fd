// slip: i < n => threadIdx.x < n
__global__ void square(const float* in, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] * in[i];
}

void solve(const float* in, float* out, int n) { square<<<(n + 255) / 256, 256>>>(in, out, n); }
