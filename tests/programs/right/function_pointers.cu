// Lanes call through a table of device functions, and the host fetches one pointer from a symbol.
#include <stdio.h>

typedef int (*binary_op)(int, int);
__device__ int plus(int a, int b) { return a + b; }
__device__ int minus(int a, int b) { return a - b; }
__device__ int times(int a, int b) { return a * b; }
__device__ binary_op table[3] = {plus, minus, times};
__device__ binary_op favourite = times;

__global__ void apply(int* out, binary_op last) {
  int t = threadIdx.x;
  binary_op middle = t < 20 ? plus : minus;
  out[t] = last(middle(table[t % 3](t, 5), 1), 2);
}

int main() {
  int h[48], *d, bad = 0;
  binary_op op;
  cudaMemcpyFromSymbol(&op, favourite, sizeof(op));
  cudaMalloc((void**)&d, sizeof(h));
  apply<<<1, 48>>>(d, op);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  for (int t = 0; t < 48; t++) {
    int first[3] = {t + 5, t - 5, t * 5};
    bad += h[t] != 2 * (first[t % 3] + (t < 20 ? 1 : -1));
  }
  printf("mismatches %d last %d\n", bad, h[47]);
  cudaFree(d);
  return 0;
}
// prints: mismatches 0 last 468
