// Nested and padded structs go by value into a kernel, and into and out of device functions.
#include <cstdio>

struct Vec {
  float x, y;
  __host__ __device__ Vec operator+(const Vec& o) const { return {x + o.x, y + o.y}; }
};
struct Path {
  char steps;
  double weight;
  Vec moves[3];
  bool flip;
};

__host__ __device__ __noinline__ Vec walk(Vec from, Path p) {
  while (p.steps-- > 0) from = from + p.moves[p.steps % 3];
  return p.flip ? Vec{from.y, from.x} : from;
}

__global__ void travel(char extra, Path p, Vec* out, short start) {
  p.steps += extra;
  p.moves[threadIdx.x % 3].x *= p.weight;
  out[threadIdx.x] = walk({float(start + threadIdx.x), 0}, p);
}

int main() {
  Path p = {4, 2.0, {{1, 0}, {2, 1}, {3, -4}}, true};
  Vec h[40], *d;
  cudaMalloc(&d, sizeof h);
  travel<<<1, 40>>>(2, p, d, 100);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  int bad = 0;
  for (int i = 0; i < 40; i++) bad += h[i].x != -6 || h[i].y != 112 + i + 2 * (i % 3 + 1);
  printf("mismatches %d first %.1f %.1f\n", bad, h[0].x, h[0].y);
  cudaFree(d);
}
// prints: mismatches 0 first -6.0 114.0
