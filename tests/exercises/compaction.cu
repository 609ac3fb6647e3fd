// slip: so_far - 1 => so_far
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

__global__ void compact(const int* in, int* kept, int* count, int n) {
  const int value = threadIdx.x < n ? in[threadIdx.x] : 0;
  const int so_far = scan_block(value > 0);
  if (value > 0) kept[so_far - 1] = value;
  if (threadIdx.x == 255) *count = so_far;
}

void solve(const int* in, int* kept, int* count, int n) { compact<<<1, 256>>>(in, kept, count, n); }
