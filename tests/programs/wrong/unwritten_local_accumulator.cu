// The product starts from whatever was in the local variable.
#include <cstdio>

__global__ void factorials(long long* out) {
  int n = threadIdx.x + 1;
  long long product;
  for (int k = 1; k <= n; k++) product *= k;  // error: uninitialised
  out[threadIdx.x] = product;                 // error: uninitialised
}

int main() {
  long long h[16], *d;
  cudaMalloc(&d, sizeof(h));
  factorials<<<1, 16>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%lld\n", h[4]);
  cudaFree(d);
}
