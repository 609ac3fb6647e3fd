// Lanes of one warp shift a global array in place.
#include <cstdio>

__global__ void drop_first(int* queue, int n) {
  int i = threadIdx.x;
  if (i + 1 < n) queue[i] = queue[i + 1];  // error: race
}

int main() {
  int h[20], *d;
  for (int i = 0; i < 20; i++) h[i] = i;
  cudaMalloc(&d, sizeof(h));
  cudaMemcpy(d, h, sizeof(h), cudaMemcpyHostToDevice);
  drop_first<<<1, 32>>>(d, 20);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[0]);
  cudaFree(d);
}
