// An odd-even sort stops by __syncthreads_or, and is checked by __syncthreads_and and _count.
#include <cstdio>

constexpr int kN = 100;

__global__ void sort_and_check() {
  __shared__ int s[kN];
  int t = threadIdx.x;
  s[t] = t * 37 % kN;
  __syncthreads();
  bool swapped;
  do {
    swapped = false;
    for (int phase = 0; phase < 2; phase++) {
      if (t % 2 == phase && t + 1 < kN && s[t] > s[t + 1]) {
        int held = s[t];
        s[t] = s[t + 1];
        s[t + 1] = held;
        swapped = true;
      }
      __syncthreads();
    }
  } while (__syncthreads_or(swapped));
  int sorted = __syncthreads_and(s[t] == t);
  int all_small = __syncthreads_and(s[t] < 99);
  int sevens = __syncthreads_count(s[t] % 7 == 0);
  if (t == kN - 1) printf("sorted %d all small %d sevens %d\n", sorted != 0, all_small != 0, sevens);
}

int main() {
  sort_and_check<<<1, kN>>>();
  cudaDeviceSynchronize();
}
// prints: sorted 1 all small 0 sevens 15
