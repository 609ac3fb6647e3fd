// slip: totals[blockIdx.x - 1] => totals[blockIdx.x]
// Every thread of a block of 256 calls it, and gets the sum of the values up to its own.
__device__ int scan_block(int value) {
  __shared__ int part[256];
  for (int offset = 1; offset < 256; offset *= 2) {
    part[threadIdx.x] = value;
    __syncthreads();
    if (threadIdx.x >= offset) value += part[threadIdx.x - offset];
    __syncthreads();
  }
  return value;
}

__global__ void scan_blocks(const int* in, int* out, int* totals, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int sum = scan_block(i < n ? in[i] : 0);
  if (i < n) out[i] = sum;
  if (totals != nullptr && threadIdx.x == 255) totals[blockIdx.x] = sum;
}

__global__ void add_earlier(int* out, const int* totals, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (blockIdx.x > 0 && i < n) out[i] += totals[blockIdx.x - 1];
}

void solve(const int* in, int* out, int n) {
  const int blocks = (n + 255) / 256;
  int* totals = nullptr;
  cudaMalloc(&totals, blocks * sizeof(int));
  scan_blocks<<<blocks, 256>>>(in, out, totals, n);
  scan_blocks<<<1, 256>>>(totals, totals, nullptr, blocks);
  add_earlier<<<blocks, 256>>>(out, totals, n);
  cudaFree(totals);
}
