// Shared memory serves a warp at once only if its threads reach different banks. So each lane has a copy of
// the counts and of the edges in banks of its own. Where the bins are too many for 32 copies, lanes share
// one.
#include <bit>

#include "compute/backends/cuda/vector.cuh"
#include "compute/labs/primitives/cuda/clear.cuh"
#include "compute/labs/primitives/histogram_problem.h"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {
namespace {

constexpr int block_size = 1024;
constexpr int loads = 4;

template <class T>
struct Bins {
  const EdgeOf<T>* edges;
  unsigned* counts;
  int count;
  /// The first so many are in shared memory, each in 2^doublings copies.
  int in_block;
  int doublings;
  /// The bins in one unit of the values, and the place of the first edge in bins.
  float scale;
  float start;
};

/// A block's copies, as one lane sees them.
template <class T>
class LaneCopy {
 public:
  __device__ explicit LaneCopy(const Bins<T>& bins)
      : bins_(bins),
        edges_(&shared_memory<T>()),
        counts_(reinterpret_cast<unsigned*>(edges_ + ((bins.in_block + 1) << bins.doublings))),
        lowest_(bins.edges[0]),
        highest_(bins.edges[bins.count]),
        start_(bins.start + (narrowed(lowest_) - lowest_) * bins.scale) {
    for (int i = threadIdx.x; i < (bins.in_block + 1) << bins.doublings; i += block_size) {
      edges_[i] = narrowed(bins.edges[i >> bins.doublings]);
      counts_[i] = 0;
    }
  }

  /// Arithmetic guesses the bin, and the edges have the last word.
  __device__ void count(T value) const {
    const float place = fmaxf(0, fmaf(distance(narrowed(lowest_), value), bins_.scale, start_));
    const int own = slot(static_cast<int>(fminf(place, bins_.in_block - 1)));
    if ((value >= edges_[own]) & (value < edges_[own + (1 << bins_.doublings)])) {
      atomicAdd(&counts_[own], 1);
    } else if (value >= lowest_ && value < highest_) {
      int bin = fminf(place, bins_.count - 1);
      while (value < bins_.edges[bin]) --bin;
      while (value >= bins_.edges[bin + 1]) ++bin;
      atomicAdd(bin < bins_.in_block ? &counts_[slot(bin)] : &bins_.counts[bin], 1);
    }
  }

  /// Each thread starts at another copy, which keeps a warp on different banks.
  __device__ void add_to_result() const {
    for (int bin = threadIdx.x; bin < bins_.in_block; bin += block_size) {
      unsigned total = 0;
      for (int copy = 0; copy < 1 << bins_.doublings; ++copy) total += counts_[slot(bin) ^ copy];
      if (total > 0) atomicAdd(&bins_.counts[bin], total);
    }
  }

 private:
  /// An integer's edge may lie beyond its type. The largest value then fails the quick test, and no other.
  __device__ static T narrowed(EdgeOf<T> edge) {
    return std::clamp<EdgeOf<T>>(edge, std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max());
  }

  __device__ static float distance(T from, T to) {
    if constexpr (std::is_integral_v<T>)
      return std::make_unsigned_t<T>(to) - std::make_unsigned_t<T>(from);
    else
      return to - from;
  }

  __device__ int slot(int bin) const {
    return (bin << bins_.doublings) + (threadIdx.x & ((1 << bins_.doublings) - 1));
  }

  Bins<T> bins_;
  T* edges_;
  unsigned* counts_;
  EdgeOf<T> lowest_;
  EdgeOf<T> highest_;
  float start_;
};

template <class T>
__global__ __launch_bounds__(block_size) void count_in_banks(const T* input, Index count, Bins<T> bins) {
  const LaneCopy<T> copy(bins);
  __syncthreads();
  wait_for_last_kernel();  // which clears the result

  const auto* vectors = reinterpret_cast<const Vector<T>*>(input);
  const Index vector_count = count / Vector<T>::length;
  const int thread = blockIdx.x * block_size + threadIdx.x;
  const int threads = gridDim.x * block_size;
  Vector<T> coming[loads];  // each is asked for a round before it is counted
  for (int i = 0; i < loads; ++i) {
    if (thread + i * threads < vector_count) coming[i] = vectors[thread + i * threads];
  }
  for (Index next = thread; next < vector_count;) {
#pragma unroll
    for (int i = 0; i < loads && next < vector_count; ++i, next += threads) {
      const Vector<T> vector = coming[i];
      if (next + loads * threads < vector_count) coming[i] = vectors[next + loads * threads];
#pragma unroll
      for (const T value : vector.items) copy.count(value);
    }
  }
  if (const Index leftover = vector_count * Vector<T>::length + thread; leftover < count)
    copy.count(input[leftover]);
  __syncthreads();
  copy.add_to_result();
}

Launch prepare(CudaDevice& device, const HistogramProblem& problem, Buffers& buffers) {
  return visit_value_type(problem, [&]<class T>(T) -> Launch {
    const unsigned blocks = std::min<unsigned>(device.info().compute_units,
                                               blocks_for(problem.count, block_size * Vector<T>::length));
    constexpr int slot_bytes = sizeof(T) + sizeof(unsigned);
    const int room = most_shared_bytes() / slot_bytes;
    const int in_block = std::min(problem.bins, room - 1);
    // A copy must have values enough to repay its making.
    const Index copies = std::min<Index>(room, problem.count / blocks / 4) / (in_block + 1);
    const double first_edge = std::is_integral_v<T> ? std::ceil(problem.lower) : problem.lower;
    const Bins<T> bins{
        buffers[HistogramProblem::edges].as<EdgeOf<T>>(), buffers[HistogramProblem::output].as<unsigned>(),
        problem.bins, in_block,
        static_cast<int>(std::bit_width<std::uint64_t>(std::clamp<Index>(copies, 1, warp_size))) - 1,
        // A shade too large, so that a value on an edge is not rounded into the bin before.
        problem.scale() * (1 + 0x1p-22F), static_cast<float>((first_edge - problem.lower) * problem.scale())};
    const Grid grid =
        Grid(blocks, block_size).with_shared_bytes(((in_block + 1) << bins.doublings) * slot_bytes);
    return {[=, &device, &problem, &buffers](Steps& steps) {
      clear_ahead<unsigned>(device, buffers[HistogramProblem::output]);
      steps.in_slices(problem.count, HistogramProblem::work_per_value, [&](Index begin, Index count) {
        launch_grid(device, count_in_banks<T>, Grid(grid).starting_early(),
                    buffers[HistogramProblem::input].as<T>() + begin, count, bins);
      });
    }};
  });
}

}  // namespace

Kernel cuda_histogram_banked_copies() {
  return make_kernel(
      prepare, {.experiment = "histogram",
                .name = "banked-copies",
                .idea = "Each lane counts in a copy in its own bank of shared memory, so that none queues."});
}

}  // namespace gx::primitives
