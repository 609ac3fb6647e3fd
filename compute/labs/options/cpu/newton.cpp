// Each quote takes its own number of steps, so the cores take small chunks as they come free.
#include "compute/labs/options/formula/newton.h"

#include "compute/backends/cpu/cpu_device.h"
#include "compute/labs/options/implied_problem.h"
#include "compute/labs/options/rungs.h"

namespace gx::options {
namespace {

template <class real>
void imply_all(const real* quotes, real* answers, Index stride) {
#pragma omp parallel for schedule(dynamic, 1024) if (stride > 1024)
  for (Index i = 0; i < stride; ++i) imply_volatility(quotes, answers, stride, i);
}

Launch prepare(CpuDevice& /*device*/, const ImpliedProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    visit_float(problem.options.type, [&]<class real>(real) {
      imply_all(buffers[ImpliedProblem::quotes].as<real>(), buffers[ImpliedProblem::answers].as<real>(),
                problem.options.stride());
    });
  }};
}

}  // namespace

Kernel cpu_newton() { return make_kernel(prepare, newton_rung()); }

}  // namespace gx::options
