// CBLAS could take row-major data itself. It gets cuBLAS's column-major call, so that a laptop runs the same
// lesson.
#include <cblas.h>

#include "compute/backends/cpu/cpu_device.h"
#include "compute/gemm/blas_call.h"
#include "compute/gemm/problem.h"

namespace gx::gemm {
namespace {

CBLAS_TRANSPOSE operation(bool transpose) { return transpose ? CblasTrans : CblasNoTrans; }

Launch prepare(CpuDevice& /*device*/, const GemmProblem& problem, Buffers& buffers) {
  const BlasCall call = problem.call;
  const float* first = buffers[problem.first()].as<float>();
  const float* second = buffers[problem.second()].as<float>();
  auto* result = buffers[GemmProblem::slot_c].as<float>();

  const auto multiply = [=](Index column, Index columns) {
    cblas_sgemm(CblasColMajor, operation(call.transpose_first), operation(call.transpose_second),  //
                call.m, columns, call.k, 1.0F,                                                     //
                first, call.lda,                                                                   //
                second + call.second_offset(column), call.ldb, 0.0F,                               //
                result + call.result_offset(column), call.ldc);
  };
  return {.run = [=](Steps& steps) { steps.in_slices(call.n, call.flops_per_column(), multiply); },
          .sum_depth = call.k};
}

}  // namespace

Kernel cpu_openblas() {
  return make_kernel(prepare, {.experiment = "gemm",
                               .name = "openblas",
                               .idea = "OpenBLAS's cblas_sgemm, on every core.",
                               .is_library = true});
}

}  // namespace gx::gemm
