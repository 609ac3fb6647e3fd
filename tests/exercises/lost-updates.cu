// slip: atomicAdd(count, 1) => atomicExch(count, *count + 1)
__global__ void count_positive(const float* in, int* count, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && in[i] > 0) atomicAdd(count, 1);
}

void solve(const float* in, int* count, int n) {
  cudaMemset(count, 0, sizeof(int));
  count_positive<<<(n + 255) / 256, 256>>>(in, count, n);
}
