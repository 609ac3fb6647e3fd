// Votes and matches over a whole warp, and over the lanes that a ballot picked.
#include <cstdio>

__global__ void poll() {
  const unsigned full = 0xffffffff;
  int lane = threadIdx.x;
  unsigned thirds = __ballot_sync(full, lane % 3 == 0);
  int any = __any_sync(full, lane == 31), all = __all_sync(full, lane < 31);
  unsigned peers = __match_any_sync(full, lane % 4);
  int same, different;
  unsigned agreed = __match_all_sync(full, 7, &same);
  unsigned split = __match_all_sync(full, lane / 16, &different);
  unsigned evens = 0;
  int from_last = -1;
  if (lane % 3 == 0) {
    evens = __ballot_sync(thirds, lane % 2 == 0) & thirds;
    from_last = __shfl_sync(thirds, lane * 10, 31 - __clz(thirds));
  }
  if (lane == 9) {
    printf("ballot %08x any %d all %d peers %08x\n", thirds, any != 0, all != 0, peers);
    printf("match %08x %d %08x %d\n", agreed, same != 0, split, different != 0);
    printf("evens %08x last %d\n", evens, from_last);
  }
}

int main() {
  poll<<<1, 32>>>();
  cudaDeviceSynchronize();
}
// prints: ballot 49249249 any 1 all 0 peers 22222222
// prints: match ffffffff 1 00000000 0
// prints: evens 41041041 last 300
