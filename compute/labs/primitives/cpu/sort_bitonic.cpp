// A pass of the network in bitonic.h is a parallel loop.
#include "compute/labs/primitives/bitonic.h"
#include "compute/labs/primitives/cpu/loops.h"
#include "compute/labs/primitives/key_order.h"
#include "compute/labs/primitives/passes.h"

namespace gx::primitives {
namespace {

Launch prepare(CpuDevice& /*device*/, const SortProblem& problem, Buffers& buffers) {
  return visit_order(problem, [&]<class Bits>(KeyOrder<Bits> order) {
    const Bits* input = buffers[SortProblem::input].as<Bits>();
    Bits* keys = buffers[SortProblem::output].as<Bits>();
    return bitonic(problem, buffers, [=](Pass pass, const Buffer& origins) {
      for_each_item(pass.items, [=, origins = origins.as<std::uint32_t>()](Index item) {
        bitonic_step(pass, order.flip, order.is_float, input, keys, origins, item);
      });
    });
  });
}

}  // namespace

Kernel cpu_sort_bitonic() { return make_kernel(prepare, bitonic_info()); }

}  // namespace gx::primitives
