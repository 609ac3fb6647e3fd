// The obvious reduction: every thread combines its elements into its block's total, and each block
// its total into the output. Atomics on one address take turns, so the threads queue up, and a float
// sum comes out in a different order each run.
#include <cstdint>

constexpr int block_size = 256;

// The default operator. Without an atomic of its own, another one would retry with atomicCAS.
struct Sum {
  __device__ static float identity() { return 0; }
  __device__ static void combine_atomically(float* total, float term) { atomicAdd(total, term); }
};

template <class Op, class T>
__global__ void reduce_atomically(const T* input, T* output, int64_t count) {
  __shared__ T block_total;
  const int thread = threadIdx.x;
  if (thread == 0) block_total = Op::identity();
  __syncthreads();

  for (int64_t i = blockIdx.x * block_size + thread; i < count; i += gridDim.x * block_size)
    Op::combine_atomically(&block_total, input[i]);
  __syncthreads();
  if (thread == 0) Op::combine_atomically(output, block_total);
}

// Combines the input into *output, which must start as the identity. A few blocks for each
// multiprocessor are enough.
template <class Op = Sum, class T>
void reduce(const T* input, T* output, int64_t count, int blocks, cudaStream_t stream) {
  reduce_atomically<Op><<<blocks, block_size, 0, stream>>>(input, output, count);
}
