// One missing guard overruns two arrays, on two lines.
__global__ void negate(const float* in, float* out) {
  const float value = in[threadIdx.x];  // error: out-of-bounds
  out[threadIdx.x] = -value;
}

int main() {
  float *in, *out;
  cudaMallocManaged(&in, 100 * sizeof(float));
  cudaMallocManaged(&out, 100 * sizeof(float));
  negate<<<1, 128>>>(in, out);
  cudaDeviceSynchronize();
}
