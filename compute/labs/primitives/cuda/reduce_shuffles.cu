// The tree again, but inside a warp it runs in registers: a shuffle reads another lane's value, with
// no shared memory and no barrier. One barrier is left, where the warps pool their totals.
#include <cstdint>

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xFFFFFFFF;

// The default operator. Argmax would use `lift` to pair each value with its index.
struct Sum {
  using Partial = float;
  __device__ static float identity() { return 0; }
  __device__ static float lift(float value, int64_t /*index*/) { return value; }
  __device__ float operator()(float a, float b) const { return a + b; }
};

// A block combines one chunk of the input. Neighbouring threads read neighbours, so the loads coalesce.
template <class Op, class In, class Out>
__global__ void reduce_shuffles(const In* input, Out* output, int64_t count, int64_t chunk) {
  using Partial = typename Op::Partial;
  const Op combine;
  const int thread = threadIdx.x;
  const int64_t begin = blockIdx.x * chunk;
  const int64_t end = min(begin + chunk, count);
  Partial mine = Op::identity();
  for (int64_t i = begin + thread; i < end; i += blockDim.x) mine = combine(mine, Op::lift(input[i], i));

  __shared__ Partial warp_totals[warp_size];
  for (int half = warp_size / 2; half >= 1; half /= 2)
    mine = combine(mine, __shfl_down_sync(all_lanes, mine, half));
  if (thread % warp_size == 0) warp_totals[thread / warp_size] = mine;
  __syncthreads();

  if (thread >= warp_size) return;  // the first warp does the same with the warps' totals
  mine = thread < blockDim.x / warp_size ? warp_totals[thread] : Op::identity();
  for (int half = warp_size / 2; half >= 1; half /= 2)
    mine = combine(mine, __shfl_down_sync(all_lanes, mine, half));
  if (thread == 0) output[blockIdx.x] = mine;
}

// One result for each chunk. `threads` is a power of two, from 32 up.
template <class Op = Sum, class In, class Out>
void reduce_chunks(const In* input, Out* output, int64_t count, int64_t chunk, int threads,
                   cudaStream_t stream) {
  const int64_t blocks = count > 0 ? (count + chunk - 1) / chunk : 1;
  reduce_shuffles<Op><<<blocks, threads, 0, stream>>>(input, output, count, chunk);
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
