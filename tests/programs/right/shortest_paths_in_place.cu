// Floyd and Warshall's method rewrites the pivot's row while others read it, but never changes it.
#include <cstdio>

constexpr int n = 24;

__global__ void relax(int* distance, int pivot) {
  const int from = blockIdx.x, to = threadIdx.x;
  const int direct = distance[from * n + to];
  distance[from * n + to] = min(direct, distance[from * n + pivot] + distance[pivot * n + to]);
}

int main() {
  int* distance;
  cudaMallocManaged(&distance, n * n * sizeof(int));
  for (int i = 0; i < n * n; ++i) distance[i] = (i / n - i % n) * (i / n - i % n);
  for (int pivot = 0; pivot < n; ++pivot) relax<<<n, n>>>(distance, pivot);
  cudaDeviceSynchronize();
  printf("%d\n", distance[n - 1]);
}
// prints: 23
