// slip: offset > 0 => offset > 1
__global__ void sum_warps(const int* in, int* sums, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  int sum = i < n ? in[i] : 0;
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(0xffffffff, sum, offset);
  if (i % 32 == 0 && i < n) sums[i / 32] = sum;
}

void solve(const int* in, int* sums, int n) { sum_warps<<<(n + 255) / 256, 256>>>(in, sums, n); }
