// __syncthreads is used as if it made the blocks wait for each other.
#include <cstdio>

__global__ void gaps(int* squares, int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  squares[i] = i * i;  // error: race
  __syncthreads();
  if (i > 0 && i < n) out[i] = squares[i] - squares[i - 1];  // error: race
}

int main() {
  int *squares, *out, h;
  cudaMalloc(&squares, 256 * sizeof(int));
  cudaMalloc(&out, 256 * sizeof(int));
  cudaMemset(squares, 0, 256 * sizeof(int));
  gaps<<<4, 64>>>(squares, out, 256);
  cudaMemcpy(&h, out + 64, sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d\n", h);
  cudaFree(squares);
  cudaFree(out);
}
