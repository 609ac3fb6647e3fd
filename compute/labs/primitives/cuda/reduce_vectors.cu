// With one element for each thread, too few bytes are on their way to keep the memory busy. Here a few
// hundred blocks take a long chunk each, and a thread keeps four 16-byte loads in flight. The second level is
// launched beside the first, so that it is ready when that ends.
#include "compute/backends/cuda/launch.cuh"
#include "compute/labs/primitives/cuda/device_level.cuh"
#include "compute/labs/primitives/cuda/warp.cuh"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

constexpr int block_size = 512;
constexpr int loads = 4;

template <class T>
constexpr int tile_length = block_size * loads * Vector<T>::length;

/// This thread's share of the `count` values from `start` on, which are no more than a tile.
template <class Op, class T>
__device__ typename Op::Partial fold_tile(const T* values, Index start, int count) {
  constexpr int length = Vector<T>::length;
  const int in_vectors = count & -length;  // rounded down to whole vectors
  const auto place_of = [&](int load) -> int { return (load * block_size + threadIdx.x) * length; };
  Vector<T> vectors[loads];
  for (int load = 0; load < loads; ++load) {
    if (place_of(load) < in_vectors)
      vectors[load] = *reinterpret_cast<const Vector<T>*>(values + start + place_of(load));
  }
  const int leftover = in_vectors + threadIdx.x;
  auto mine = leftover < count ? Op::lift(values[start + leftover], start + leftover) : Op::identity();
  if constexpr (std::is_same_v<Op, ArgMax<T>>) {
    // Backwards, so that the first of equals wins with no comparing of indices.
    T best = Max<T>::identity();
    int place = -1;
    for (int load = loads - 1; load >= 0; --load) {
      for (int i = length - 1; i >= 0 && place_of(load) < in_vectors; --i) {
        const T value = vectors[load].items[i];
        if (value >= best || is_nan(value)) best = value, place = place_of(load) + i;
      }
    }
    return place < 0 ? mine : Op()(mine, Op::lift(best, start + place));
  } else {
    for (int load = 0; load < loads; ++load) {
      for (int i = 0; i < length && place_of(load) < in_vectors; ++i)
        mine = Op()(mine, vectors[load].items[i]);
    }
    return mine;
  }
}

template <class Op>
__global__ __launch_bounds__(block_size) void reduce_vectors(DeviceLevel<Op> level) {
  constexpr Index tile = tile_length<typename Op::Value>;
  auto mine = Op::identity();
  if (level.first) {
    let_next_kernel_start();
    for (Index start = level.begin(); start < level.end(); start += tile)
      mine = Op()(mine, fold_tile<Op>(level.values(), start, min(level.end() - start, tile)));
  } else {
    wait_for_last_kernel();
    mine = level.fold(0);
  }
  mine = block_total<Op>(mine);
  if (threadIdx.x == 0) level.store(blockIdx.x, mine);
}

/// A launch this short is so quick that every instruction shows.
template <class Op>
__global__ __launch_bounds__(block_size) void reduce_one_tile(const typename Op::Value* values,
                                                              typename Op::Result* result, int count) {
  const auto total = block_total<Op>(fold_tile<Op>(values, 0, count));
  if (threadIdx.x == 0) *result = Op::finish(total);
}

Launch prepare(CudaDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    using T = typename Op::Value;
    // So many blocks that all can run at once. Wide partial results take more registers.
    const Index blocks = (sizeof(typename Op::Partial) == 4 ? 4 : 3) * device.info().compute_units;
    const Index tiles = std::max<Index>(1, divide_up(problem.count, blocks * tile_length<T>));
    return reduce_in_levels(
        problem, buffers, {block_size, tiles * tile_length<T>, blocks}, [&](const Level& level) {
          if (level.first && level.last && level.count <= tile_length<T>) {
            reduce_one_tile<Op><<<1, block_size, 0, device.stream()>>>(
                level.from->as<T>(), level.to->as<typename Op::Result>(), level.count);
          } else {
            launch_grid(device, reduce_vectors<Op>,
                        Grid(level.blocks, block_size).starting_early(!level.first), DeviceLevel<Op>(level));
          }
        });
  });
}

}  // namespace

Kernel cuda_reduce_vectors() {
  return with_last_pass(prepare,
                        {.experiment = "reduce",
                         .name = "vectors",
                         .idea = "Each thread folds a long run of 16-byte loads before the shuffles.",
                         .limit = only_at(Scope::device)});
}

}  // namespace gx::primitives
