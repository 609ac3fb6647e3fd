// slip: blockIdx.x * blockDim.x + threadIdx.x => threadIdx.x * gridDim.x + blockIdx.x
__global__ void copy(const float* in, float* out, int n) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  const int threads = gridDim.x * blockDim.x;
  for (int i = thread; i < n; i += threads) out[i] = in[i];
}

void solve(const float* in, float* out, int n) { copy<<<2, 128>>>(in, out, n); }
