// A thread for each quote. A warp takes as long as its slowest quote.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/options/formula/newton.h"
#include "compute/labs/options/implied_problem.h"
#include "compute/labs/options/rungs.h"

namespace gx::options {
namespace {

constexpr int block_size = 128;

template <class real>
__global__ void imply_all(const real* quotes, real* answers, Index stride) {
  const Index i = Index{blockIdx.x} * block_size + threadIdx.x;
  if (i < stride) imply_volatility(quotes, answers, stride, i);
}

Launch prepare(CudaDevice& device, const ImpliedProblem& problem, Buffers& buffers) {
  return {[&, stride = problem.options.stride()](Steps&) {
    visit_float(problem.options.type, [&]<class real>(real) {
      imply_all<<<blocks_for(stride, block_size), block_size, 0, device.stream()>>>(
          buffers[ImpliedProblem::quotes].as<real>(), buffers[ImpliedProblem::answers].as<real>(), stride);
    });
  }};
}

}  // namespace

Kernel cuda_newton() { return make_kernel(prepare, newton_rung()); }

}  // namespace gx::options
