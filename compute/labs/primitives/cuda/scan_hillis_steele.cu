// A pass of the scan in hillis_steele.h is a launch, with a thread for each work-item.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/primitives/hillis_steele.h"
#include "compute/labs/primitives/operators.h"
#include "compute/labs/primitives/passes.h"

namespace gx::primitives {
namespace {

constexpr int block_size = 256;

template <class Op, class T>
__global__ void hillis_steele_pass(Pass pass, const T* from, T* to) {
  const Index item = Index{blockIdx.x} * block_size + threadIdx.x;
  if (item < pass.items) hillis_steele_step<Op>(pass, from, to, item);
}

Launch prepare(CudaDevice& device, const ScanProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    using T = typename Op::Value;
    return hillis_steele(problem, buffers, [&](const Pass& pass, const Buffer& from, const Buffer& to) {
      hillis_steele_pass<Op><<<blocks_for(pass.items, block_size), block_size, 0, device.stream()>>>(
          pass, from.as<T>(), to.as<T>());
    });
  });
}

}  // namespace

Kernel cuda_scan_hillis_steele() { return make_kernel(prepare, hillis_steele_info()); }

}  // namespace gx::primitives
