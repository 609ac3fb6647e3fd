// slip: k < 256 + 8 && => k < 256 &&
__global__ void moving_sum(const int* in, int* out, int n) {
  __shared__ int tile[256 + 8];
  const int first = blockIdx.x * 256;
  for (int k = threadIdx.x; k < 256 + 8 && first + k < n + 8; k += 256) tile[k] = in[first + k];
  __syncthreads();
  if (first + threadIdx.x >= n) return;
  int sum = 0;
  for (int k = 0; k < 9; ++k) sum += tile[threadIdx.x + k];
  out[first + threadIdx.x] = sum;
}

void solve(const int* in, int* out, int n) { moving_sum<<<(n + 255) / 256, 256>>>(in, out, n); }
