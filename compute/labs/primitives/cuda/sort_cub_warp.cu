// cub::WarpMergeSort, with temporary storage for each warp. It compares, so it takes any ordering.
#include <cub/warp/warp_merge_sort.cuh>

#include "compute/labs/primitives/cuda/segment_keys.cuh"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

struct Less {
  template <class Bits>
  __device__ bool operator()(Bits a, Bits b) const {
    return a < b;
  }
};

template <int items>
constexpr int most_threads = std::min(1024, SortProblem::largest_block_sort / items);

template <int items, class Bits>
__global__ __launch_bounds__(most_threads<items>) void sort_warps(SegmentKeys<Bits> segments) {
  using WarpSort = cub::WarpMergeSort<Bits, items, warp_size, uint32_t>;
  __shared__ typename WarpSort::TempStorage storage[most_threads<items> / warp_size];
  const Index warp = (Index{blockIdx.x} * blockDim.x + threadIdx.x) / warp_size;
  const int lane = threadIdx.x % warp_size;

  Bits keys[items];
  uint32_t positions[items];
  segments.load(warp, lane, ~Bits{0}, keys, positions);
  WarpSort(storage[threadIdx.x / warp_size]).StableSort(keys, positions, Less());
  segments.store(warp, lane, keys, positions);
}

Launch prepare(CudaDevice& device, const SortProblem& problem, Buffers& buffers) {
  return visit_order(problem, [&]<class Bits>(KeyOrder<Bits>) -> Launch {
    decltype(&sort_warps<1, Bits>) kernel = nullptr;
    visit_choice<1, 2, 4, 8, 16>(
        problem.items_per_thread,
        [&]<int items>(std::integral_constant<int, items>) { kernel = sort_warps<items, Bits>; });
    return {
        [=, &device, &problem, segments = SegmentKeys<Bits>(problem, buffers, problem.descending)](Steps&) {
          if (problem.count > 0)
            kernel<<<Runs(problem).blocks, problem.block_size, 0, device.stream()>>>(segments);
        }};
  });
}

}  // namespace

Kernel cuda_sort_cub_warp() {
  return with_last_pass(prepare, {.experiment = "sort",
                                  .name = "cub-warp",
                                  .idea = "cub::WarpMergeSort's stable sort.",
                                  .is_library = true,
                                  .limit = only_at(Scope::warp)});
}

}  // namespace gx::primitives
