// Each thread takes two buffers of its own size from the device heap, and uses memset and memcpy.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__global__ void triangles(int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, n = i + 1;
  int* a = (int*)malloc(n * sizeof(int));
  int* b = new int[n + 2];
  if (a == NULL || b == NULL) return;
  for (int k = 0; k < n; k++) a[k] = k + 1;
  memset(b, 0, (n + 2) * sizeof(int));
  memcpy(b + 1, a, n * sizeof(int));
  free(a);
  out[i] = 0;
  for (int k = 0; k < n + 2; k++) out[i] += b[k];
  delete[] b;
}

int main() {
  int h[40], *d, bad = 0;
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20);
  cudaMalloc(&d, sizeof(h));
  triangles<<<2, 20>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  for (int i = 0; i < 40; i++) bad += h[i] != (i + 1) * (i + 2) / 2;
  printf("mismatches %d last %d\n", bad, h[39]);
  cudaFree(d);
  return 0;
}
// prints: mismatches 0 last 820
