#include <cblas.h>

#include "compute/backends/cpu/cpu_device.h"
#include "compute/transpose/problem.h"

namespace gx::transpose {
namespace {

Launch prepare(CpuDevice& /*device*/, const TransposeProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    cblas_somatcopy(CblasRowMajor, CblasTrans, problem.rows, problem.columns, 1,
                    buffers[TransposeProblem::input].as<float>(), problem.columns,
                    buffers[TransposeProblem::output].as<float>(), problem.rows);
  }};
}

}  // namespace

Kernel cpu_openblas() {
  return make_kernel(prepare, {.experiment = "transpose",
                               .name = "openblas",
                               .idea = "OpenBLAS's cblas_somatcopy, on one core.",
                               .is_library = true});
}

}  // namespace gx::transpose
