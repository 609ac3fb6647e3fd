// Even and odd threads wait at different barriers.
#include <cstdio>

__global__ void alternate(int* out) {
  __shared__ int s[64];
  int t = threadIdx.x;
  if (t % 2 == 0) {
    s[t] = t;
    __syncthreads();  // error: barrier
  } else {
    s[t] = -t;
    __syncthreads();  // error: barrier
  }
  out[t] = s[63 - t];
}

int main() {
  int h[64], *d;
  cudaMalloc(&d, sizeof(h));
  alternate<<<1, 64>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[0]);
  cudaFree(d);
}
