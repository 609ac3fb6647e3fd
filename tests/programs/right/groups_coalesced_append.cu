// The threads in a branch form a coalesced group, whose leader reserves room for all of them.
#include <cooperative_groups.h>

#include <algorithm>
#include <iostream>
using namespace cooperative_groups;

__device__ int reserve(int* count) {
  coalesced_group active = coalesced_threads();
  int first = 0;
  if (active.thread_rank() == 0) first = atomicAdd(count, active.size());
  return active.shfl(first, 0) + active.thread_rank();
}

__global__ void find_primes(int* primes, int* count) {
  int n = this_grid().thread_rank();
  bool prime = n >= 2;
  for (int k = 2; prime && k * k <= n; k++) prime = n % k != 0;
  if (prime) primes[reserve(count)] = n;
}

int main() {
  int *primes, *count;
  cudaMallocManaged(&primes, 1000 * sizeof(int));
  cudaMallocManaged(&count, sizeof(int));
  *count = 0;
  find_primes<<<10, 100>>>(primes, count);
  cudaDeviceSynchronize();
  std::sort(primes, primes + *count);
  std::cout << *count << " primes, hundredth " << primes[99] << ", last " << primes[*count - 1] << "\n";
  cudaFree(primes);
  cudaFree(count);
}
// prints: 168 primes, hundredth 541, last 997
