// slip: __syncthreads(); =>
__global__ void count_smaller(const float* in, int* out) {
  __shared__ float copy[128];
  const int i = blockIdx.x * 128 + threadIdx.x;
  copy[threadIdx.x] = in[i];
  __syncthreads();
  int smaller = 0;
  for (int other = 0; other < 128; ++other) smaller += copy[other] < copy[threadIdx.x];
  out[i] = smaller;
}

void solve(const float* in, int* out, int rows) { count_smaller<<<rows, 128>>>(in, out); }
