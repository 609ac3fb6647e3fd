// The copy's length leaves out sizeof, so three quarters of the input is never written.
#include <cstdio>

__global__ void clamp_below(const int* in, int* out) {
  int i = threadIdx.x;
  out[i] = in[i] < 0 ? 0 : in[i];  // error: uninitialised
}

int main() {
  const int n = 128;
  int h[n], *in, *out;
  for (int i = 0; i < n; i++) h[i] = i - 10;
  cudaMalloc(&in, sizeof(h));
  cudaMalloc(&out, sizeof(h));
  cudaMemcpy(in, h, n, cudaMemcpyHostToDevice);
  clamp_below<<<1, n>>>(in, out);
  cudaMemcpy(h, out, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[n - 1]);
  cudaFree(in);
  cudaFree(out);
}
