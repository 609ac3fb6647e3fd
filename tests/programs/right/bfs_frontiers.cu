// Breadth-first search of a hypercube: atomicCAS claims a vertex and atomicAdd queues it.
#include <bitset>
#include <cstdio>
#include <utility>

constexpr int kBits = 8, kVertices = 1 << kBits;

__global__ void expand(const int* frontier, int size, int* next, int* next_size, int* level, int depth) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= size) return;
  for (int b = 0; b < kBits; b++) {
    int to = frontier[i] ^ (1 << b);
    if (atomicCAS(&level[to], -1, depth) == -1) next[atomicAdd(next_size, 1)] = to;
  }
}

int main() {
  int h[kVertices], *frontier, *next, *next_size, *level;
  cudaMalloc(&frontier, sizeof(h));
  cudaMalloc(&next, sizeof(h));
  cudaMalloc(&level, sizeof(h));
  cudaMalloc(&next_size, sizeof(int));
  cudaMemset(level, -1, sizeof(h));
  cudaMemset(level, 0, sizeof(int));
  cudaMemset(frontier, 0, sizeof(int));
  for (int size = 1, depth = 1; size > 0; depth++) {
    printf("%d ", size);
    cudaMemset(next_size, 0, sizeof(int));
    expand<<<(size + 31) / 32, 32>>>(frontier, size, next, next_size, level, depth);
    cudaMemcpy(&size, next_size, sizeof(int), cudaMemcpyDeviceToHost);
    std::swap(frontier, next);
  }
  cudaMemcpy(h, level, sizeof(h), cudaMemcpyDeviceToHost);
  int bad = 0;
  for (int v = 0; v < kVertices; v++) bad += h[v] != (int)std::bitset<kBits>(v).count();
  printf("mismatches %d\n", bad);
  for (int* p : {frontier, next, next_size, level}) cudaFree(p);
}
// prints: 1 8 28 56 70 56 28 8 1 mismatches 0
