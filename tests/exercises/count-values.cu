// slip: if (threadIdx.x < 64) own[threadIdx.x] = 0; =>
__global__ void count(const int* in, int* bins, int n) {
  __shared__ int own[64];
  if (threadIdx.x < 64) own[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&own[in[i]], 1);
  __syncthreads();
  if (threadIdx.x < 64) atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

void solve(const int* in, int* bins, int n) {
  cudaMemset(bins, 0, 64 * sizeof(int));
  count<<<4, 256>>>(in, bins, n);
}
