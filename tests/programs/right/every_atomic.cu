// Every atomic function, on global and on shared memory.
#include <cstdio>

struct Cells {
  int add, sub, low, high, slot, taken, claim, winners;
  unsigned inc, dec, all, any, flip;
  float quarter;
  double half;
  unsigned long long big, biggest;
};

__device__ void update(Cells* c, int t) {
  atomicAdd(&c->add, t);
  atomicSub(&c->sub, 2);
  atomicMin(&c->low, 50 - t);
  atomicMax(&c->high, t - 20);
  atomicAdd(&c->taken, atomicExch(&c->slot, t));
  if (atomicCAS(&c->claim, 0, t + 1) == 0) atomicAdd(&c->winners, 1);
  atomicInc(&c->inc, 6);
  atomicDec(&c->dec, 6);
  atomicAnd(&c->all, ~(1u << t % 8));
  atomicOr(&c->any, 1u << t % 12);
  atomicXor(&c->flip, t + 1);
  atomicAdd(&c->quarter, 0.25f);
  atomicAdd(&c->half, 0.5);
  atomicAdd(&c->big, 1ull << 32);
  atomicMax(&c->biggest, (unsigned long long)t << 32);
}

__global__ void in_global(Cells* c) { update(c, blockIdx.x * blockDim.x + threadIdx.x); }
__global__ void in_shared(Cells* c) {
  __shared__ Cells s;
  if (threadIdx.x == 0) s = *c;
  __syncthreads();
  update(&s, threadIdx.x);
  __syncthreads();
  if (threadIdx.x == 0) *c = s;
}

int main() {
  Cells* d;
  cudaMalloc(&d, sizeof(Cells));
  for (int pass = 0; pass < 2; pass++) {
    Cells c = {};
    c.all = 0xffff;
    cudaMemcpy(d, &c, sizeof(c), cudaMemcpyHostToDevice);
    if (pass == 0)
      in_global<<<2, 50>>>(d);
    else
      in_shared<<<1, 100>>>(d);
    cudaMemcpy(&c, d, sizeof(c), cudaMemcpyDeviceToHost);
    printf("%d %d %d %d %d %d ", c.add, c.sub, c.low, c.high, c.slot + c.taken, c.winners);
    printf("%u %u %x %x %u ", c.inc, c.dec, c.all, c.any, c.flip);
    printf("%.1f %.1f %llu %llu\n", c.quarter, c.half, c.big >> 32, c.biggest >> 32);
  }
  cudaFree(d);
}
// prints: 4950 -200 -49 79 4950 1 2 5 ff00 fff 100 25.0 50.0 100 99
// prints: 4950 -200 -49 79 4950 1 2 5 ff00 fff 100 25.0 50.0 100 99
