// The copy and the kernel that needs it are in different streams.
__global__ void twice(const int* in, int* out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }

int main() {
  int *pinned, *in, *out;
  cudaMallocHost(&pinned, 128);
  memset(pinned, 1, 128);
  cudaMalloc(&in, 128);
  cudaMalloc(&out, 128);
  cudaStream_t copying, working;
  cudaStreamCreate(&copying);
  cudaStreamCreate(&working);
  cudaMemcpyAsync(in, pinned, 128, cudaMemcpyHostToDevice, copying);
  twice<<<1, 32, 0, working>>>(in, out);  // error: race
  cudaDeviceSynchronize();
}
