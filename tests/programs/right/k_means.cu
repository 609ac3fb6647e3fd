// K-means finds the centres of three square clusters, by float atomics whose sums are exact.
#include <cmath>
#include <cstdio>

#define K 3
__managed__ float2 points[K * 100];
__managed__ float2 centres[K];
__device__ float3 sums[K];

__global__ void assign(int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float2 p = points[i];
  float nearest = INFINITY;
  int best = 0;
  for (int k = 0; k < K; k++) {
    float distance = sqrtf(powf(p.x - centres[k].x, 2) + powf(p.y - centres[k].y, 2));
    if (distance < nearest) {
      nearest = distance;
      best = k;
    }
  }
  atomicAdd(&sums[best].x, p.x);
  atomicAdd(&sums[best].y, p.y);
  atomicAdd(&sums[best].z, 1.0f);
}

__global__ void recentre() {
  float3& s = sums[threadIdx.x];
  centres[threadIdx.x] = make_float2(s.x / s.z, s.y / s.z);
  s = make_float3(0, 0, 0);
}

int main() {
  for (int i = 0; i < K * 100; i++)
    points[i] = make_float2(i / 100 * 50 + i % 10, i / 100 * -30 + i / 10 % 10);
  for (int k = 0; k < K; k++) centres[k] = points[k * 100];
  for (int turn = 0; turn < 3; turn++) {
    assign<<<5, 64>>>(K * 100);
    recentre<<<1, K>>>();
  }
  cudaDeviceSynchronize();
  for (int k = 0; k < K; k++) printf("%.1f %.1f\n", centres[k].x, centres[k].y);
}
// prints: 4.5 4.5
// prints: 54.5 -25.5
// prints: 104.5 -55.5
