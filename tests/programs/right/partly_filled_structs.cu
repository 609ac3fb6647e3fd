// Structs with padding and unwritten slots are copied whole, and only the written parts are used.
#include <cstdio>

struct Digits {
  char count;
  int digit[6];
  double spare;
};

__device__ Digits split(int n) {
  Digits d;
  d.count = 0;
  do {
    d.digit[d.count++] = n % 10;
    n /= 10;
  } while (n > 0);
  return d;
}

__global__ void reversed_squares(Digits* out) {
  __shared__ Digits staged[64];
  int t = threadIdx.x;
  staged[t] = split(t * t);
  __syncthreads();
  out[t] = staged[63 - t];
}

int main() {
  Digits h[64], *d;
  cudaMalloc(&d, sizeof(h));
  reversed_squares<<<1, 64>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  int bad = 0;
  for (int t = 0; t < 64; t++) {
    int n = 0;
    for (int k = h[t].count - 1; k >= 0; k--) n = n * 10 + h[t].digit[k];
    bad += n != (63 - t) * (63 - t);
  }
  printf("mismatches %d digits %d\n", bad, h[0].count);
  cudaFree(d);
}
// prints: mismatches 0 digits 4
