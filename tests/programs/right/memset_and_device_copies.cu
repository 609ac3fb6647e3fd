// Memset fills bytes, and copies go device to device, from the middle of a buffer, and by default kind.
#include <cstdint>
#include <cstdio>

__global__ void increment(uint32_t* v) { ++v[threadIdx.x]; }

int main() {
  uint32_t *a, *b, h[8], again[8];
  cudaMalloc(&a, sizeof(h));
  cudaMalloc(&b, sizeof(h));
  cudaMemset(a, 1, sizeof(h));
  cudaMemset(a + 2, 0xff, 6);
  cudaMemsetAsync(b, 0, sizeof(h));
  cudaMemcpy(b + 4, a + 1, 3 * sizeof(uint32_t), cudaMemcpyDeviceToDevice);
  increment<<<1, 4>>>(b + 3);
  cudaMemcpy(h, b, sizeof(h), cudaMemcpyDefault);
  cudaMemcpy(again, h, sizeof(h), cudaMemcpyHostToHost);
  for (int i = 2; i < 8; i++) printf("%08x\n", again[i]);
  cudaFree(a);
  cudaFree(b);
}
// prints: 00000000
// prints: 00000001
// prints: 01010102
// prints: 00000000
// prints: 01020000
// prints: 00000000
