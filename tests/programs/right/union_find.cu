// Lock-free union-find joins each vertex to the one seven places on, reading by atomics only.
#include <cstdio>

__device__ int find_root(int* parent, int v) {
  for (;;) {
    int up = atomicAdd(&parent[v], 0);
    if (up == v) return v;
    v = up;
  }
}

__global__ void reset(int* parent) { parent[threadIdx.x] = threadIdx.x; }

__global__ void unite(int* parent, int n) {
  int a = blockIdx.x * blockDim.x + threadIdx.x, b = a + 7;
  if (b >= n) return;
  while (true) {
    a = find_root(parent, a);
    b = find_root(parent, b);
    if (a == b) break;
    int high = max(a, b), low = min(a, b);
    if (atomicCAS(&parent[high], high, low) == high) break;
  }
}

__global__ void label(int* parent, int* roots) { roots[threadIdx.x] = find_root(parent, threadIdx.x); }

int main() {
  const int n = 200;
  int h[n], *parent, *roots, bad = 0, components = 0;
  cudaMalloc(&parent, sizeof(h));
  cudaMalloc(&roots, sizeof(h));
  reset<<<1, n>>>(parent);
  unite<<<4, 64>>>(parent, n);
  label<<<1, n>>>(parent, roots);
  cudaMemcpy(h, roots, sizeof(h), cudaMemcpyDeviceToHost);
  for (int v = 0; v < n; v++) {
    bad += h[v] != v % 7;
    components += h[v] == v;
  }
  printf("mismatches %d components %d\n", bad, components);
  cudaFree(parent);
  cudaFree(roots);
}
// prints: mismatches 0 components 7
