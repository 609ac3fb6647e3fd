// A radix sort splits on each bit by a Blelloch scan in a device function.
#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>

#define N 128

__device__ int exclusive_scan(int value, int& total) {
  __shared__ int tree[N];
  int t = threadIdx.x;
  tree[t] = value;
  for (int d = 1; d < N; d *= 2) {
    __syncthreads();
    int i = (t + 1) * 2 * d - 1;
    if (i < N) tree[i] += tree[i - d];
  }
  __syncthreads();
  total = tree[N - 1];
  __syncthreads();
  if (t == 0) tree[N - 1] = 0;
  for (int d = N / 2; d >= 1; d /= 2) {
    __syncthreads();
    int i = (t + 1) * 2 * d - 1;
    if (i < N) {
      int left = tree[i - d];
      tree[i - d] = tree[i];
      tree[i] += left;
    }
  }
  __syncthreads();
  return tree[t];
}

__global__ void radix_sort(unsigned char* keys) {
  for (int bit = 0; bit < 8; bit++) {
    unsigned char key = keys[threadIdx.x];
    int one = key >> bit & 1, ones;
    int before = exclusive_scan(one, ones);
    keys[one ? N - ones + before : threadIdx.x - before] = key;
    __syncthreads();
  }
}

int main() {
  std::vector<unsigned char> h(N);
  for (int i = 0; i < N; i++) h[i] = 2 * i + i % 2;
  auto want = h;
  std::shuffle(h.begin(), h.end(), std::default_random_engine(3));
  unsigned char* d;
  cudaMalloc(&d, N);
  cudaMemcpy(d, h.data(), N, cudaMemcpyHostToDevice);
  radix_sort<<<1, N>>>(d);
  cudaMemcpy(h.data(), d, N, cudaMemcpyDeviceToHost);
  printf("%s from %d to %d\n", h == want ? "sorted" : "unsorted", h.front(), h.back());
  cudaFree(d);
}
// prints: sorted from 0 to 255
