// A single-pass scan: each block takes a ticket and waits on a flag for the total before it.
#include <cstdio>
#include <numeric>
#include <vector>

constexpr int kBlocks = 10, kThreads = 64;
__device__ int next_ticket, ready[kBlocks], totals[kBlocks];

__global__ void scan(int* data) {
  __shared__ int s[kThreads], ticket, carry;
  int t = threadIdx.x;
  if (t == 0) ticket = atomicAdd(&next_ticket, 1);
  __syncthreads();
  s[t] = data[ticket * kThreads + t];
  for (int d = 1; d < kThreads; d <<= 1) {
    __syncthreads();
    int left = t >= d ? s[t - d] : 0;
    __syncthreads();
    s[t] += left;
  }
  if (t == kThreads - 1) {
    carry = 0;
    if (ticket > 0) {
      while (atomicAdd(&ready[ticket - 1], 0) == 0) {
      }
      __threadfence();
      carry = totals[ticket - 1];
    }
    totals[ticket] = carry + s[t];
    __threadfence();
    atomicExch(&ready[ticket], 1);
  }
  __syncthreads();
  data[ticket * kThreads + t] = s[t] + carry;
}

int main() {
  std::vector<int> v(kBlocks * kThreads), got(v.size());
  std::iota(v.begin(), v.end(), 1);
  size_t bytes = v.size() * sizeof(int);
  int* d;
  cudaMalloc(&d, bytes);
  cudaMemcpy(d, v.data(), bytes, cudaMemcpyHostToDevice);
  scan<<<kBlocks, kThreads>>>(d);
  cudaMemcpy(got.data(), d, bytes, cudaMemcpyDeviceToHost);
  std::partial_sum(v.begin(), v.end(), v.begin());
  printf("%s last %d\n", got == v ? "equal" : "different", got.back());
  cudaFree(d);
}
// prints: equal last 205120
