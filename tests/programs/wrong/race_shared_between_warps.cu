// No barrier separates filling shared memory from reading it backwards.
#include <cstdio>

__global__ void mirror(int* out) {
  __shared__ int s[128];
  int t = threadIdx.x;
  s[t] = t * t;         // error: race
  out[t] = s[127 - t];  // error: race
}

int main() {
  int h[128], *d;
  cudaMalloc(&d, sizeof(h));
  mirror<<<1, 128>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[0]);
  cudaFree(d);
}
