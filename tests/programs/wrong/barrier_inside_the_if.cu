// The barrier of a tree of products is inside the branch that only half the threads take.
#include <cstdio>

__global__ void product(double* out) {
  __shared__ double s[64];
  int t = threadIdx.x;
  s[t] = 1.0 + 1.0 / (t + 1);
  __syncthreads();
  for (int half = 32; half > 0; half /= 2) {
    if (t < half) {
      s[t] *= s[t + half];
      __syncthreads();  // error: barrier
    }
  }
  __syncthreads();  // error: barrier
  out[t] = s[0];
}

int main() {
  double h[64], *d;
  cudaMalloc(&d, sizeof(h));
  product<<<1, 64>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%.1f\n", h[0]);
  cudaFree(d);
}
