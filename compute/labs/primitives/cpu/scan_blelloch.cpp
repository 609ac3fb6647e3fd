// A pass of the scan in blelloch.h is a parallel loop.
#include "compute/labs/primitives/blelloch.h"
#include "compute/labs/primitives/cpu/loops.h"
#include "compute/labs/primitives/passes.h"

namespace gx::primitives {
namespace {

Launch prepare(CpuDevice& /*device*/, const ScanProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    using T = typename Op::Value;
    return blelloch(problem, buffers, [](Pass pass, const Buffer& from, const Buffer& to) {
      for_each_item(pass.items, [pass, from = from.as<T>(), to = to.as<T>()](Index item) {
        blelloch_step<Op>(pass, from, to, item);
      });
    });
  });
}

}  // namespace

Kernel cpu_scan_blelloch() { return make_kernel(prepare, blelloch_info()); }

}  // namespace gx::primitives
