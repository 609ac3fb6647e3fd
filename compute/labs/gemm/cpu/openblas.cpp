// CBLAS could take row-major data itself. It gets cuBLAS's column-major call, so that a laptop runs the same
// lesson.
#include <cblas.h>

#include "compute/backends/cpu/cpu_device.h"
#include "compute/labs/gemm/library.h"

namespace gx::gemm {
namespace {

CBLAS_TRANSPOSE operation(bool transpose) { return transpose ? CblasTrans : CblasNoTrans; }

template <class T>
Library openblas(const GemmProblem& problem, auto gemm, auto omatcopy) {
  const auto multiply = [=, &problem](const Part& part) {
    const BlasCall& call = part.call;
    gemm(CblasColMajor, operation(call.transpose_first), operation(call.transpose_second),  //
         call.m, call.n, call.k, static_cast<T>(problem.alpha),                             //
         part.first.as<T>(), call.lda,                                                      //
         part.second.as<T>(), call.ldb, static_cast<T>(problem.beta),                       //
         part.result.as<T>(), call.ldc);
  };
  const auto transpose = [=](const Matrix& matrix, const Buffer& from, const Buffer& to, Index to_ld) {
    omatcopy(CblasColMajor, CblasTrans, matrix.rows, matrix.columns, 1, from.as<T>(), matrix.ld, to.as<T>(),
             to_ld);
  };
  return {multiply, transpose};
}

Launch prepare(CpuDevice& device, const GemmProblem& problem, Buffers& buffers) {
  Launch launch = library_launch(problem, buffers, library_parts(problem, device, buffers),
                                 problem.precision == Precision::f64
                                     ? openblas<double>(problem, cblas_dgemm, cblas_domatcopy)
                                     : openblas<float>(problem, cblas_sgemm, cblas_somatcopy));
  launch.has_own_threads = true;
  return launch;
}

}  // namespace

Kernel cpu_openblas() {
  return make_kernel(prepare, {.experiment = "gemm",
                               .name = "openblas",
                               .idea = "OpenBLAS's cblas_sgemm or cblas_dgemm, on every core.",
                               .is_library = true,
                               .limit = f32_or_f64});
}

}  // namespace gx::gemm
