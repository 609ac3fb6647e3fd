// The reduce and scan algorithms of cooperative groups, on tiles of 32 and 16.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cstdio>
namespace cg = cooperative_groups;

struct Row {
  int sum, inclusive, exclusive;
  float highest;
};

__global__ void __launch_bounds__(64) collect(Row* rows) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  auto half = cg::tiled_partition<16>(warp);
  int t = threadIdx.x;
  rows[t].sum = cg::reduce(warp, t, cg::plus<int>());
  rows[t].highest = cg::reduce(half, t * 0.5f, cg::greater<float>());
  rows[t].inclusive = cg::inclusive_scan(warp, 2);
  rows[t].exclusive = cg::exclusive_scan(half, 3, cg::plus<int>());
}

int main() {
  Row h[64], *d;
  cudaMalloc(&d, sizeof(h));
  collect<<<1, 64>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  int bad = 0;
  for (int t = 0; t < 64; t++) {
    bad += h[t].sum != 496 + t / 32 * 1024 || h[t].highest != (t | 15) * 0.5f;
    bad += h[t].inclusive != 2 * (t % 32 + 1) || h[t].exclusive != 3 * (t % 16);
  }
  printf("mismatches %d sum %d\n", bad, h[63].sum);
  cudaFree(d);
}
// prints: mismatches 0 sum 1520
