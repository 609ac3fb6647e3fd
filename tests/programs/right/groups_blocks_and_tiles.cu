// One function sums over a block or a tile of cooperative groups; static tiles shuffle and vote.
#include <cooperative_groups.h>

#include <cstdio>
namespace cg = cooperative_groups;

__device__ int group_sum(cg::thread_group g, int* scratch, int v) {
  int rank = g.thread_rank();
  for (int half = g.size() / 2; half > 0; half /= 2) {
    scratch[rank] = v;
    g.sync();
    if (rank < half) v += scratch[rank + half];
    g.sync();
  }
  return v;
}

__global__ void sums(int* out) {
  __shared__ int scratch[64];
  cg::thread_block block = cg::this_thread_block();
  int rank = block.thread_rank();
  int whole = group_sum(block, scratch, rank);
  cg::thread_group sixteen = cg::tiled_partition(block, 16);
  int part = group_sum(sixteen, scratch + rank / 16 * 16, rank);
  cg::sync(block);
  cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
  int v = rank;
  for (int d = tile.size() / 2; d > 0; d /= 2) v += tile.shfl_xor(v, d);
  unsigned odd = tile.ballot(rank & 1);
  int second = tile.shfl(rank, 1), any = tile.any(rank == 3);
  if (rank == 0) out[0] = whole;
  if (rank == 48) out[1] = part;
  if (tile.meta_group_rank() == 5 && tile.thread_rank() == 2) {
    out[2] = v;
    out[3] = odd;
    out[4] = second;
    out[5] = any;
    out[6] = tile.meta_group_size() * 10 + block.thread_index().y;
  }
}

int main() {
  int h[7], *d;
  cudaMalloc(&d, sizeof(h));
  sums<<<1, dim3(16, 4)>>>(d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d %d %d %x %d %d %d\n", h[0], h[1], h[2], h[3], h[4], h[5], h[6]);
  cudaFree(d);
}
// prints: 2016 888 348 aa 41 0 82
