// Instead of a pass over memory for each doubling, two in all. The first totals each block's chunk.
// In the second a block knows all that comes before its chunk, and scans that tile by tile. The input
// is read twice, so this cannot pass two thirds of a copy's speed.
#include <cstdint>

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xFFFFFFFF;
constexpr int items = 4;  // of a tile, for each thread

// The default operator.
struct Sum {
  __device__ static float identity() { return 0; }
  __device__ float operator()(float a, float b) const { return a + b; }
};

// The block combines values[begin, end), and every thread gets the total.
template <class Op, class T>
__device__ T total_of(const T* values, int64_t begin, int64_t end) {
  __shared__ T warp_totals[warp_size];
  const Op combine;
  const int lane = threadIdx.x % warp_size;
  T mine = Op::identity();
#pragma unroll 4
  for (int64_t i = begin + threadIdx.x; i < end; i += blockDim.x) mine = combine(mine, values[i]);
  for (int half = warp_size / 2; half >= 1; half /= 2)
    mine = combine(mine, __shfl_xor_sync(all_lanes, mine, half));
  if (lane == 0) warp_totals[threadIdx.x / warp_size] = mine;
  __syncthreads();
  mine = lane < blockDim.x / warp_size ? warp_totals[lane] : Op::identity();
  for (int half = warp_size / 2; half >= 1; half /= 2)
    mine = combine(mine, __shfl_xor_sync(all_lanes, mine, half));
  return mine;
}

// Hillis and Steele's scan, in a warp's registers. Returns the earlier lanes' values, combined.
template <class Op, class T>
__device__ T scan_warp(T value, T& total) {
  const Op combine;
  const int lane = threadIdx.x % warp_size;
  for (int stride = 1; stride < warp_size; stride *= 2) {
    const T earlier = __shfl_up_sync(all_lanes, value, stride);
    if (lane >= stride) value = combine(earlier, value);
  }
  const T before = __shfl_up_sync(all_lanes, value, 1);
  total = __shfl_sync(all_lanes, value, warp_size - 1);
  return lane > 0 ? before : Op::identity();
}

template <class Op, class T>
__global__ void total_chunks(const T* input, T* totals, int64_t count, int64_t chunk) {
  const int64_t begin = blockIdx.x * chunk;
  const T total = total_of<Op>(input, begin, min(begin + chunk, count));
  if (threadIdx.x == 0) totals[blockIdx.x] = total;
}

template <class Op, class T>
__global__ void scan_chunks(const T* input, T* output, const T* totals, int64_t count, int64_t chunk,
                            bool inclusive) {
  __shared__ T warp_totals[warp_size];
  const Op combine;
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;
  const int64_t begin = blockIdx.x * chunk;
  const int64_t end = min(begin + chunk, count);
  T before_tile = totals != nullptr ? total_of<Op>(totals, 0, blockIdx.x) : Op::identity();

  for (int64_t tile = begin; tile < end; tile += blockDim.x * items) {
    // Each thread totals a run of neighbours.
    const int64_t first = tile + threadIdx.x * items;
    T run[items];
    T run_total = Op::identity();
    for (int i = 0; i < items; ++i) run[i] = first + i < end ? input[first + i] : Op::identity();
    for (int i = 0; i < items; ++i) run_total = combine(run_total, run[i]);

    // Each warp scans its threads' totals, and then all the warps' totals.
    T warp_total, tile_total;
    const T before_lane = scan_warp<Op>(run_total, warp_total);
    if (lane == 0) warp_totals[warp] = warp_total;
    __syncthreads();
    const T before_warps =
        scan_warp<Op>(lane < blockDim.x / warp_size ? warp_totals[lane] : Op::identity(), tile_total);

    // Now a thread knows all that comes before its run.
    T running = combine(__shfl_sync(all_lanes, before_warps, warp), before_lane);
    for (int i = 0; i < items; ++i) {
      const T next = combine(running, run[i]);
      if (first + i < end) output[first + i] = combine(before_tile, inclusive ? next : running);
      running = next;
    }
    before_tile = combine(before_tile, tile_total);
    __syncthreads();
  }
}

// `totals` has room for one from each chunk. If it is null, each chunk is a segment, scanned on its own.
template <class Op = Sum, class T>
void scan(const T* input, T* output, T* totals, int64_t count, int64_t chunk, bool inclusive, int threads,
          cudaStream_t stream) {
  if (count == 0) return;
  const int64_t blocks = (count + chunk - 1) / chunk;
  if (totals != nullptr) total_chunks<Op><<<blocks, threads, 0, stream>>>(input, totals, count, chunk);
  scan_chunks<Op><<<blocks, threads, 0, stream>>>(input, output, totals, count, chunk, inclusive);
}
