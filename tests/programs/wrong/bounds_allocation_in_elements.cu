// The device's array was sized in elements, so both the kernel and the copy overrun it.
__global__ void count(float* values) {
  values[threadIdx.x] = threadIdx.x;  // error: out-of-bounds
}

int main() {
  float on_host[64], *values;
  cudaMalloc(&values, 64);
  count<<<1, 64>>>(values);
  cudaMemcpy(on_host, values, sizeof on_host, cudaMemcpyDeviceToHost);
}
