// One pass of the scan in hillis_steele.h, as a parallel loop.
#include "compute/backends/cpu/cpu_device.h"
#include "compute/primitives/hillis_steele.h"
#include "compute/primitives/operators.h"

namespace gx::primitives {
namespace {

template <class Op, class T = typename Op::Value>
void scan_pass(const T* from, T* to, Index count, Index stride, bool shift) {
#pragma omp parallel for if (count > 8192)
  for (Index i = 0; i < count; ++i) {
    const T earlier = i >= stride ? from[i - stride] : Op::identity();
    to[i] = shift ? earlier : Op()(earlier, from[i]);
  }
}

Launch prepare(CpuDevice& /*device*/, const ScanProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    return hillis_steele(problem, buffers,
                         [&](const Buffer& from, const Buffer& to, Index stride, bool shift) {
                           scan_pass<Op>(from.as<typename Op::Value>(), to.as<typename Op::Value>(),
                                         problem.count, stride, shift);
                         });
  });
}

}  // namespace

Kernel cpu_scan_hillis_steele() { return make_kernel(prepare, hillis_steele_info()); }

}  // namespace gx::primitives
