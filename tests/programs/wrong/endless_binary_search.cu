// A binary search sets low to middle, not middle + 1, and stops making progress.
#include <cstdio>

__global__ void root_rounded_up(int* out) {
  int target = threadIdx.x, low = 0, high = 64;
  while (low < high) {                        // error: endless
    int mid = (low + high) / 2;               // error: endless
    (mid * mid < target ? low : high) = mid;  // error: endless
  }
  out[threadIdx.x] = low;
}

int main() {
  int h[64], *d;
  cudaMalloc(&d, sizeof(h));
  root_rounded_up<<<1, 64>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[50]);
  cudaFree(d);
}
