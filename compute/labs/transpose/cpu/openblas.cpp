#include <cblas.h>

#include "compute/backends/cpu/cpu_device.h"
#include "compute/labs/transpose/problem.h"

namespace gx::transpose {
namespace {

Launch prepare(CpuDevice& /*device*/, const TransposeProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    const auto call = [&]<class T>(T one, auto omatcopy) {
      omatcopy(CblasRowMajor, CblasTrans, problem.rows, problem.columns, one,
               buffers[TransposeProblem::input].as<T>(), problem.columns,
               buffers[TransposeProblem::output].as<T>(), problem.rows);
    };
    problem.type == ElementType::f32 ? call(1.0F, cblas_somatcopy) : call(1.0, cblas_domatcopy);
  }};
}

}  // namespace

Kernel cpu_openblas() {
  return make_kernel(prepare, {.experiment = "transpose",
                               .name = "openblas",
                               .idea = "OpenBLAS's cblas_somatcopy or cblas_domatcopy, on one core.",
                               .is_library = true});
}

}  // namespace gx::transpose
