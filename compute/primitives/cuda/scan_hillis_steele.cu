// One pass of the scan in hillis_steele.h, with a thread for each element. The end of a launch is
// the barrier between passes.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/primitives/hillis_steele.h"
#include "compute/primitives/operators.h"

namespace gx::primitives {
namespace {

constexpr int block_size = 256;

template <class Op, class T = typename Op::Value>
__global__ void scan_pass(const T* from, T* to, Index count, Index stride, bool shift) {
  const Index i = Index{blockIdx.x} * block_size + threadIdx.x;
  if (i >= count) return;
  const T earlier = i >= stride ? from[i - stride] : Op::identity();
  to[i] = shift ? earlier : Op()(earlier, from[i]);
}

Launch prepare(CudaDevice& device, const ScanProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    return hillis_steele(
        problem, buffers, [&](const Buffer& from, const Buffer& to, Index stride, bool shift) {
          scan_pass<Op><<<blocks_for(problem.count, block_size), block_size, 0, device.stream()>>>(
              from.as<typename Op::Value>(), to.as<typename Op::Value>(), problem.count, stride, shift);
        });
  });
}

}  // namespace

Kernel cuda_scan_hillis_steele() { return make_kernel(prepare, hillis_steele_info()); }

}  // namespace gx::primitives
