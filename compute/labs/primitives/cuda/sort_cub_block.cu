// cub::BlockRadixSort<Key, threads, items, Value>. It sorts an array in each thread, and leaves the
// first keys in thread 0's array, the next in thread 1's, and so on.
#include <cub/block/block_radix_sort.cuh>

#include "compute/labs/primitives/cuda/segment_keys.cuh"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

template <int threads, int items, class Bits>
__global__ __launch_bounds__(threads) void sort_blocks(SegmentKeys<Bits> segments, bool descending) {
  using KeySort = cub::BlockRadixSort<Bits, threads, items>;
  using PairSort = cub::BlockRadixSort<Bits, threads, items, uint32_t>;
  __shared__ union {
    typename KeySort::TempStorage keys;
    typename PairSort::TempStorage pairs;
  } storage;

  Bits keys[items];
  uint32_t positions[items];
  segments.load(blockIdx.x, threadIdx.x, descending ? Bits{0} : ~Bits{0}, keys, positions);
  if (segments.indices != nullptr || segments.order.is_float) {
    descending ? PairSort(storage.pairs).SortDescending(keys, positions)
               : PairSort(storage.pairs).Sort(keys, positions);
  } else {
    descending ? KeySort(storage.keys).SortDescending(keys) : KeySort(storage.keys).Sort(keys);
  }
  segments.store(blockIdx.x, threadIdx.x, keys, positions);
}

Launch prepare(CudaDevice& device, const SortProblem& problem, Buffers& buffers) {
  return visit_order(problem, [&]<class Bits>(KeyOrder<Bits>) -> Launch {
    decltype(&sort_blocks<32, 1, Bits>) kernel = nullptr;
    // Three lengths of array serve every items_per_thread, which keeps the build short.
    visit_block_size(problem.block_size, [&]<int threads>(std::integral_constant<int, threads>) {
      visit_choice<1, 4, std::min(16, SortProblem::largest_block_sort / threads)>(
          problem.items_per_thread,
          [&]<int items>(std::integral_constant<int, items>) { kernel = sort_blocks<threads, items, Bits>; });
    });
    return {[=, &device, &problem, segments = SegmentKeys<Bits>(problem, buffers, false)](Steps&) {
      if (problem.count > 0)
        kernel<<<problem.segments(), problem.block_size, 0, device.stream()>>>(segments, problem.descending);
    }};
  });
}

}  // namespace

Kernel cuda_sort_cub_block() {
  return with_last_pass(prepare, {.experiment = "sort",
                                  .name = "cub-block",
                                  .idea = "cub::BlockRadixSort, for keys or pairs in either order.",
                                  .is_library = true,
                                  .limit = only_at(Scope::block)});
}

}  // namespace gx::primitives
