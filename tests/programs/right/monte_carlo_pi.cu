// Each thread throws darts with its own 64-bit generator, and the host replays them.
#include <cstdint>
#include <cstdio>

class Random {
 public:
  __host__ __device__ explicit Random(uint64_t seed) : state_((seed + 1) * 0x9e3779b97f4a7c15ull) {}
  __host__ __device__ float next() {
    state_ = state_ * 6364136223846793005ull + 1442695040888963407ull;
    return (state_ >> 53) / 2048.0f;
  }

 private:
  uint64_t state_;
};

__host__ __device__ unsigned throw_darts(int seed) {
  Random random(seed);
  unsigned hits = 0;
  for (int k = 0; k < 32; k++) {
    float x = random.next(), y = random.next();
    if (x * x + y * y < 1.0f) hits++;
  }
  return hits;
}

__global__ void estimate(unsigned* total) {
  unsigned hits = throw_darts(blockIdx.x * blockDim.x + threadIdx.x);
  for (int d = warpSize / 2; d > 0; d /= 2) hits += __shfl_xor_sync(0xffffffff, hits, d);
  if ((threadIdx.x & 31) == 0) atomicAdd(total, hits);
}

int main() {
  unsigned *d, got, want = 0;
  cudaMalloc(&d, sizeof(unsigned));
  cudaMemset(d, 0, sizeof(unsigned));
  estimate<<<8, 128>>>(d);
  cudaMemcpy(&got, d, sizeof(unsigned), cudaMemcpyDeviceToHost);
  for (int i = 0; i < 1024; i++) want += throw_darts(i);
  double pi = 4.0 * got / (1024 * 32);
  printf("difference %d near pi %d\n", (int)(got - want), pi > 3.0 && pi < 3.3);
  cudaFree(d);
}
// prints: difference 0 near pi 1
