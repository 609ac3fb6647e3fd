// Warps scan through shared memory with __syncwarp alone, then each half warp reverses itself.
#include <cstdio>

__global__ void warp_scan(int* out) {
  __shared__ int rows[3][32];
  int lane = threadIdx.x;
  volatile int* s = rows[threadIdx.y];
  s[lane] = lane + threadIdx.y;
  __syncwarp();
#pragma unroll
  for (int d = 1; d < 32; d *= 2) {
    int left = lane >= d ? s[lane - d] : 0;
    __syncwarp();
    s[lane] = s[lane] + left;
    __syncwarp();
  }
  if (lane < 16) {
    int v = s[15 - lane];
    __syncwarp(0x0000ffff);
    s[lane] = v;
  } else {
    int v = s[47 - lane];
    __syncwarp(0xffff0000);
    s[lane] = v;
  }
  out[threadIdx.y * 32 + lane] = s[lane];
}

int main() {
  int h[96], *d, bad = 0;
  cudaMalloc(&d, sizeof(h));
  warp_scan<<<1, dim3(32, 3)>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  for (int i = 0; i < 96; i++) {
    int k = (i % 32) ^ 15;
    bad += h[i] != k * (k + 1) / 2 + (k + 1) * (i / 32);
  }
  printf("mismatches %d total %d\n", bad, h[16]);
  cudaFree(d);
}
// prints: mismatches 0 total 496
