// All four shuffles, at every width, on int, float, double and long long.
#include <cstdio>

#define FULL_MASK 0xffffffffu

template <typename T>
__global__ void shuffle(T* out, int width, T unit) {
  int t = threadIdx.x;
  T v = unit * t;
  out[4 * t] = __shfl_sync(FULL_MASK, v, 5, width);
  out[4 * t + 1] = __shfl_up_sync(FULL_MASK, v, 3, width);
  out[4 * t + 2] = __shfl_down_sync(FULL_MASK, v, 2, width);
  out[4 * t + 3] = __shfl_xor_sync(FULL_MASK, v, width - 1, width);
}

template <typename T>
int check(T unit) {
  T h[256], *d;
  cudaMalloc(&d, sizeof(h));
  int bad = 0;
  for (int width = 2; width <= 32; width *= 2) {
    shuffle<<<1, 64>>>(d, width, unit);
    cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
    for (int t = 0; t < 64; t++) {
      int lane = t % width;
      int from[4] = {t - lane + 5 % width, lane >= 3 ? t - 3 : t, lane + 2 < width ? t + 2 : t,
                     t ^ (width - 1)};
      for (int k = 0; k < 4; k++) bad += h[4 * t + k] != unit * from[k];
    }
  }
  cudaFree(d);
  return bad;
}

int main() { printf("mismatches %d %d %d %d\n", check(-3), check(0.5f), check(0.1), check(5000000001LL)); }
// prints: mismatches 0 0 0 0
