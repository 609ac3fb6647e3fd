// With one element for each thread, too few bytes are on their way to keep the memory busy. Here a
// few thousand blocks take a long chunk each, and a thread keeps four 16-byte loads in flight.
#include "compute/labs/primitives/cuda/device_level.cuh"
#include "compute/labs/primitives/cuda/warp.cuh"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

constexpr int block_size = 512;
constexpr int loads = 4;

template <class T>
constexpr int tile_length = block_size * loads * Vector<T>::length;

template <class Op>
__global__ __launch_bounds__(block_size) void reduce_vectors(DeviceLevel<Op> level) {
  using T = typename Op::Value;
  const Op combine;
  auto mine = Op::identity();
  Index tile = level.begin();
  for (; level.first && tile + tile_length<T> <= level.end(); tile += tile_length<T>) {
    const auto start_of = [&](int load) {
      return tile + (load * block_size + threadIdx.x) * Vector<T>::length;
    };
    Vector<T> vectors[loads];
    for (int load = 0; load < loads; ++load)
      vectors[load] = *reinterpret_cast<const Vector<T>*>(level.values() + start_of(load));
    for (int load = 0; load < loads; ++load) {
      for (int i = 0; i < Vector<T>::length; ++i)
        mine = combine(mine, Op::lift(vectors[load].items[i], start_of(load) + i));
    }
  }
  mine = block_total<Op>(
      combine(mine, level.fold(tile)));  // what is left is less than a tile, or the second level
  if (threadIdx.x == 0) level.store(blockIdx.x, mine);
}

Launch prepare(CudaDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    const LevelShape shape = long_shape(problem, device, block_size, tile_length<typename Op::Value>);
    return reduce_in_levels(problem, buffers, shape, [&](const Level& level) {
      reduce_vectors<<<level.blocks, block_size, 0, device.stream()>>>(DeviceLevel<Op>(level));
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
