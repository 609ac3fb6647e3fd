// Months count from 1 but the constant table counts from 0.
#include <cstdio>

__constant__ int days[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

__global__ void hours_in_month(int* out) {
  int month = threadIdx.x + 1;
  out[threadIdx.x] = 24 * days[month];  // error: out-of-bounds
}

int main() {
  int h[12], *d;
  cudaMalloc(&d, sizeof(h));
  hours_in_month<<<1, 12>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[0]);
  cudaFree(d);
}
