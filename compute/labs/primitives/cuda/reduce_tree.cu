// No thread waits for an atomic: a block halves its values in shared memory, with a barrier after
// each step. The active threads stay together at the front, so whole warps drop out and no two of a
// warp's threads meet in one bank.
#include <cstdint>

// The default operator. Argmax would use `lift` to pair each value with its index.
struct Sum {
  using Partial = float;
  __device__ static float identity() { return 0; }
  __device__ static float lift(float value, int64_t /*index*/) { return value; }
  __device__ float operator()(float a, float b) const { return a + b; }
};

// A block combines one chunk of the input. Neighbouring threads read neighbours, so the loads coalesce.
// The tree stops at `survivors` values: 1, unless you want to look at it halfway.
template <class Op, class In, class Out>
__global__ void reduce_tree(const In* input, Out* output, int64_t count, int64_t chunk, int survivors) {
  using Partial = typename Op::Partial;
  const Op combine;
  const int thread = threadIdx.x;
  const int64_t begin = blockIdx.x * chunk;
  const int64_t end = min(begin + chunk, count);
  Partial mine = Op::identity();
  for (int64_t i = begin + thread; i < end; i += blockDim.x) mine = combine(mine, Op::lift(input[i], i));

  extern __shared__ int64_t shared[];  // the launch gives its size
  Partial* tree = reinterpret_cast<Partial*>(shared);
  tree[thread] = mine;
  __syncthreads();
  for (int half = blockDim.x / 2; half >= survivors; half /= 2) {
    if (thread < half) tree[thread] = combine(tree[thread], tree[thread + half]);
    __syncthreads();
  }
  if (thread < survivors) output[int64_t{blockIdx.x} * survivors + thread] = tree[thread];
}

// One result for each chunk. `threads` is a power of two, from 32 up.
template <class Op = Sum, class In, class Out>
void reduce_chunks(const In* input, Out* output, int64_t count, int64_t chunk, int threads,
                   cudaStream_t stream, int survivors = 1) {
  const int64_t blocks = count > 0 ? (count + chunk - 1) / chunk : 1;
  const int shared_bytes = threads * sizeof(typename Op::Partial);
  reduce_tree<Op><<<blocks, threads, shared_bytes, stream>>>(input, output, count, chunk, survivors);
}

// One result in all. Blocks cannot wait for one another, so each level of partial results takes a
// launch, and an array in `partials`.
template <class Op = Sum, class In, class Out>
void reduce(const In* input, Out* output, typename Op::Partial* const* partials, int64_t count, int threads,
            cudaStream_t stream) {
  if (count <= threads) return reduce_chunks<Op>(input, output, count, threads, threads, stream);
  reduce_chunks<Op>(input, partials[0], count, threads, threads, stream);
  reduce<Op>(partials[0], output, partials + 1, (count + threads - 1) / threads, threads, stream);
}
