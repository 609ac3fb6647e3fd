// The first thread reads the element before the array.
#include <cstdio>

__global__ void daily_change(const int* price, int* change) {
  int i = threadIdx.x;
  change[i] = price[i] - price[i - 1];  // error: out-of-bounds
}

int main() {
  int h[64], *price, *change;
  for (int i = 0; i < 64; i++) h[i] = 100 + i % 5;
  cudaMalloc(&change, sizeof(h));
  cudaMalloc(&price, sizeof(h));
  cudaMemcpy(price, h, sizeof(h), cudaMemcpyHostToDevice);
  daily_change<<<1, 64>>>(price, change);
  cudaMemcpy(h, change, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[1]);
  cudaFree(price);
  cudaFree(change);
}
