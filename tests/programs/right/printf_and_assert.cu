// Device printf in many formats, in an order that barriers force, and assertions that hold.
#include <assert.h>
#include <stdio.h>

__global__ void formats(int n) {
  assert(n > 0 && "n must be positive");
  printf("[%5d] [%-5d] [%05d] [%+d] [%#x] [%c] 100%%\n", n, n, n, n, n, 'A' + 2);
  printf("[%8.3f] [%e] [%g] [%s] [%lld] [%lu]\n", 3.14159f, 1500.0, 0.5, n > 9 ? "big" : "small",
         -5000000000LL, sizeof(double));
}

__global__ void take_turns() {
  assert(threadIdx.x < blockDim.x);
  for (int turn = 2; turn >= 0; turn--) {
    if (threadIdx.x == turn * 33) printf("thread %d is lane %d\n", threadIdx.x, threadIdx.x % warpSize);
    __syncthreads();
  }
}

int main() {
  printf("before\n");
  formats<<<1, 1>>>(42);
  cudaDeviceSynchronize();
  take_turns<<<1, 96>>>();
  cudaDeviceSynchronize();
  printf("after\n");
  return 0;
}
// prints: before
// prints: [   42] [42   ] [00042] [+42] [0x2a] [C] 100%
// prints: [   3.142] [1.500000e+03] [0.5] [big] [-5000000000] [8]
// prints: thread 66 is lane 2
// prints: thread 33 is lane 1
// prints: thread 0 is lane 0
// prints: after
