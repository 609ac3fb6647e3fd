// Thread 0 starts the Collatz sequence at zero, which never reaches one, while its count keeps growing.
#include <cstdio>

__global__ void collatz(unsigned* out) {
  unsigned n = threadIdx.x, steps = 0;
  while (n != 1) {                  // error: endless
    n = n % 2 ? 3 * n + 1 : n / 2;  // error: endless
    steps++;                        // error: endless
  }
  out[threadIdx.x] = steps;
}

int main() {
  unsigned h[32], *d;
  cudaMalloc(&d, sizeof(h));
  collatz<<<1, 32>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%u\n", h[27]);
  cudaFree(d);
}
