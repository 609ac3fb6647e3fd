// slip: threadIdx.x >= offset => threadIdx.x > offset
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

__global__ void scan(const int* in, int* out, int n) {
  const int sum = scan_block(threadIdx.x < n ? in[threadIdx.x] : 0);
  if (threadIdx.x < n) out[threadIdx.x] = sum;
}

void solve(const int* in, int* out, int n) { scan<<<1, 256>>>(in, out, n); }
