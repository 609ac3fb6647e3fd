// slip: part[threadIdx.x] = i < n ? in[i] : 0 => if (i < n) part[threadIdx.x] = in[i]
__global__ void sum_blocks(const int* in, int* sums, int n) {
  __shared__ int part[256];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  part[threadIdx.x] = i < n ? in[i] : 0;
  for (int half = 128; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) part[threadIdx.x] += part[threadIdx.x + half];
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = part[0];
}

void solve(const int* in, int* sums, int n) { sum_blocks<<<(n + 255) / 256, 256>>>(in, sums, n); }
