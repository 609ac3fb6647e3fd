// slip: if (threadIdx.x % 32 == 0)  =>
__global__ void find_largest(const int* in, int* largest, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  int best = i < n ? in[i] : 0;
  for (int offset = 16; offset > 0; offset /= 2) best = max(best, __shfl_down_sync(0xffffffff, best, offset));
  if (threadIdx.x % 32 == 0) atomicMax(largest, best);
}

void solve(const int* in, int* largest, int n) {
  cudaMemset(largest, 0, sizeof(int));
  find_largest<<<(n + 255) / 256, 256>>>(in, largest, n);
}
