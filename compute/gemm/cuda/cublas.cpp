// cuBLAS is column-major. blas_call.h shows how row-major operands get through it by changing places.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/gemm/blas_call.h"
#include "compute/gemm/problem.h"

namespace gx::gemm {
namespace {

cublasOperation_t operation(bool transpose) { return transpose ? CUBLAS_OP_T : CUBLAS_OP_N; }

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const BlasCall call = problem.call;
  const float* first = buffers[problem.first()].as<float>();
  const float* second = buffers[problem.second()].as<float>();
  auto* result = buffers[GemmProblem::slot_c].as<float>();

  const auto multiply = [=, handle = device.cublas()](Index column, Index columns) {
    const float alpha = 1;
    const float beta = 0;  // so C is not read
    GX_CUDA(cublasSgemm(handle, operation(call.transpose_first), operation(call.transpose_second),  //
                        call.m, columns, call.k, &alpha,                                            //
                        first, call.lda,                                                            //
                        second + call.second_offset(column), call.ldb, &beta,                       //
                        result + call.result_offset(column), call.ldc));
  };
  // One call, unless the product is so large that Stop would have to wait for it.
  return {.run = [=](Steps& steps) { steps.in_slices(call.n, call.flops_per_column(), multiply); },
          .sum_depth = call.k};
}

}  // namespace

Kernel cuda_cublas() {
  return make_kernel(prepare, {.experiment = "gemm",
                               .name = "cublas",
                               .idea = "NVIDIA's cublasSgemm, in full f32 precision.",
                               .is_library = true});
}

}  // namespace gx::gemm
