// The launch gives the size of dynamic shared memory in elements, not bytes.
#include <cstdio>

__global__ void rotate(float* out) {
  extern __shared__ float s[];
  s[threadIdx.x] = threadIdx.x;  // error: out-of-bounds
  __syncthreads();
  out[threadIdx.x] = s[(threadIdx.x + 1) % blockDim.x];  // error: out-of-bounds
}

int main() {
  const int n = 64;
  float h[n], *d;
  cudaMalloc(&d, sizeof(h));
  rotate<<<1, n, n>>>(d);  // error: out-of-bounds
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%.0f\n", h[0]);
  cudaFree(d);
}
