// The host's block was sized in elements.
int main() {
  float* on_host = static_cast<float*>(malloc(100));
  float* on_device;
  cudaMalloc(&on_device, 100 * sizeof(float));
  cudaMemset(on_device, 0, 100 * sizeof(float));
  cudaMemcpy(on_host, on_device, 100 * sizeof(float), cudaMemcpyDeviceToHost);  // error: out-of-bounds
}
