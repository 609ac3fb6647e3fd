// Only one of two tiles is padded with zeros, and zero times a stray NaN is NaN.
__global__ void dot(const float* in, float* out, int n) {
  __shared__ float a[32], b[32];
  const int t = threadIdx.x;
  a[t] = t < n ? in[t] : 0;
  if (t < n) b[t] = in[t];
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < 32; ++i) sum += a[i] * b[i];  // error: uninitialised
  if (t == 0) *out = sum;
}

int main() {
  float* values;
  cudaMallocManaged(&values, 21 * sizeof(float));
  for (int i = 0; i < 20; ++i) values[i] = i;
  dot<<<1, 32>>>(values, values + 20, 20);
  cudaDeviceSynchronize();
}
