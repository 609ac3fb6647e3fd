// slip: sum += __shfl_xor_sync => sum += __shfl_down_sync
__global__ void softmax(const float* in, float* out, int columns) {
  in += blockIdx.x * columns;
  out += blockIdx.x * columns;
  float top = -INFINITY;
  for (int i = threadIdx.x; i < columns; i += 32) top = fmaxf(top, in[i]);
  for (int mask = 16; mask > 0; mask /= 2) top = fmaxf(top, __shfl_xor_sync(0xffffffff, top, mask));
  float sum = 0;
  for (int i = threadIdx.x; i < columns; i += 32) sum += expf(in[i] - top);
  for (int mask = 16; mask > 0; mask /= 2) sum += __shfl_xor_sync(0xffffffff, sum, mask);
  for (int i = threadIdx.x; i < columns; i += 32) out[i] = expf(in[i] - top) / sum;
}

void solve(const float* in, float* out, int rows, int columns) { softmax<<<rows, 32>>>(in, out, columns); }
