// A key's place in the sorted array is the number of keys that come before it. Counting those takes n²
// comparisons, which would be absurd for a long array. But they need no order and no second launch, and a GPU
// does millions of them in the time that it takes to start a kernel.
#include "compute/labs/primitives/cuda/warp.cuh"
#include "compute/labs/primitives/key_order.h"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

constexpr int warps = 32;
constexpr int most_keys = 8192;

/// A block places one run of 32 keys, with a lane for each. Its warps share out the runs to compare them
/// with.
template <class Bits>
__global__ __launch_bounds__(warps* warp_size) void place_by_rank(const Bits* keys, const uint32_t* values,
                                                                  int count, KeyOrder<Bits> order,
                                                                  Bits* sorted_keys,
                                                                  uint32_t* sorted_values) {
  __shared__ alignas(16) Bits runs[warps][warp_size];
  __shared__ int ranks[warps][warp_size];
  const auto key_in = [&](int run) {
    const int i = run * warp_size + lane_id();
    return i < count ? order(keys[i]) : ~Bits{0};
  };
  const int own_run = blockIdx.x;
  const Bits mine = key_in(own_run);
  Bits(&others)[warp_size] = runs[warp_id()];
  Bits coming = key_in(warp_id());
  int rank = 0;
  for (int run = warp_id(); run < gridDim.x; run += warps) {
    others[lane_id()] = coming;
    coming = key_in(run + warps);
    __syncwarp();
    // An equal key counts if it stood earlier, which makes the sort stable.
    if (run < own_run) {
      for (const Bits other : others) rank += other <= mine;
    } else if (run > own_run) {
      for (const Bits other : others) rank += other < mine;
    } else {
      for (int i = 0; i < warp_size; ++i) rank += i < lane_id() ? others[i] <= mine : others[i] < mine;
    }
    __syncwarp();
  }
  ranks[warp_id()][lane_id()] = rank;
  __syncthreads();

  const int i = own_run * warp_size + lane_id();
  if (warp_id() > 0 || i >= count) return;
  for (int warp = 1; warp < warps; ++warp) rank += ranks[warp][lane_id()];
  sorted_keys[rank] = keys[i];
  if (values != nullptr) sorted_values[rank] = values[i];
}

Launch prepare(CudaDevice& device, const SortProblem& problem, Buffers& buffers) {
  return visit_order(problem, [&]<class Bits>(KeyOrder<Bits> order) -> Launch {
    return {[&, order](Steps&) {
      place_by_rank<Bits><<<blocks_for(problem.count, warp_size), warps * warp_size, 0, device.stream()>>>(
          buffers[SortProblem::input].as<Bits>(),
          problem.pairs ? buffers[SortProblem::positions].as<uint32_t>() : nullptr, problem.count, order,
          buffers[SortProblem::output].as<Bits>(), buffers[SortProblem::indices].as<uint32_t>());
    }};
  });
}

std::string limit(const Problem& problem) {
  const std::string reason = only_at(Scope::device)(problem);
  return reason.empty() && dynamic_cast<const SortProblem&>(problem).count > most_keys
             ? "takes 8,192 keys at most"
             : reason;
}

}  // namespace

Kernel cuda_sort_ranks() {
  return with_last_pass(prepare,
                        {.experiment = "sort",
                         .name = "ranks",
                         .idea = "For a few thousand keys: each counts the keys that come before it.",
                         .limit = limit});
}

}  // namespace gx::primitives
