// The next turn overwrites the tile while slower warps still read it: a second barrier is missing.
#include <cstdio>

__global__ void rank_scores(const int* scores, int* ranks, int n) {
  __shared__ int tile[64];
  int mine = scores[blockIdx.x * 64 + threadIdx.x], rank = 0;
  for (int start = 0; start < n; start += 64) {
    tile[threadIdx.x] = scores[start + threadIdx.x];  // error: race
    __syncthreads();
    for (int k = 0; k < 64; k++) rank += tile[k] > mine;  // error: race
  }
  ranks[blockIdx.x * 64 + threadIdx.x] = rank;
}

int main() {
  int h[192], *scores, *ranks;
  for (int i = 0; i < 192; i++) h[i] = i * 7 % 192;
  cudaMalloc(&scores, sizeof(h));
  cudaMalloc(&ranks, sizeof(h));
  cudaMemcpy(scores, h, sizeof(h), cudaMemcpyHostToDevice);
  rank_scores<<<3, 64>>>(scores, ranks, 192);
  cudaMemcpy(h, ranks, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d\n", h[0]);
  cudaFree(scores);
  cudaFree(ranks);
}
