// cuBLAS is column-major. blas_call.h shows how row-major operands get through it by changing places.
#include "compute/backends/cuda/cublas_error.h"
#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/gemm/blas_call.h"
#include "compute/labs/gemm/library.h"

namespace gx::gemm {
namespace {

cublasOperation_t operation(bool transpose) { return transpose ? CUBLAS_OP_T : CUBLAS_OP_N; }

template <class T>
Library cublas(cublasHandle_t handle, const GemmProblem& problem, auto gemm, auto geam) {
  const auto multiply = [=, &problem](const Part& part) {
    const BlasCall& call = part.call;
    const auto alpha = static_cast<T>(problem.alpha);
    const auto beta = static_cast<T>(problem.beta);
    check_cuda(gemm(handle, operation(call.transpose_first), operation(call.transpose_second),  //
                    call.m, call.n, call.k, &alpha,                                             //
                    part.first.as<T>(), call.lda,                                               //
                    part.second.as<T>(), call.ldb, &beta,                                       //
                    part.result.as<T>(), call.ldc),
               "cuBLAS's gemm");
  };
  // geam adds two matrices. With 1 times the first, transposed, and 0 times the second, it is a transpose.
  const auto transpose = [=](const Matrix& matrix, const Buffer& from, const Buffer& to, Index to_ld) {
    const T one = 1;
    const T zero = 0;
    check_cuda(geam(handle, CUBLAS_OP_T, CUBLAS_OP_N, matrix.columns, matrix.rows, &one, from.as<T>(),
                    matrix.ld, &zero, to.as<T>(), to_ld, to.as<T>(), to_ld),
               "cuBLAS's geam");
  };
  return {multiply, transpose};
}

/// GemmEx names each matrix's type, and that of the sums.
template <class Input>
void multiply_mixed(cublasHandle_t handle, const GemmProblem& problem, const Part& part) {
  const BlasCall& call = part.call;
  const bool tf32 = problem.precision == Precision::tf32;
  const cudaDataType narrow = problem.precision == Precision::f16 ? CUDA_R_16F : CUDA_R_16BF;
  const cudaDataType input = tf32 ? CUDA_R_32F : narrow;
  const auto alpha = static_cast<float>(problem.alpha);
  const auto beta = static_cast<float>(problem.beta);
  GX_CUDA(cublasGemmEx(handle, operation(call.transpose_first), operation(call.transpose_second),  //
                       call.m, call.n, call.k, &alpha,                                             //
                       part.first.as<Input>(), input, call.lda,                                    //
                       part.second.as<Input>(), input, call.ldb, &beta,                            //
                       part.result.as<float>(), CUDA_R_32F, call.ldc,                              //
                       tf32 ? CUBLAS_COMPUTE_32F_FAST_TF32 : CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  cublasHandle_t handle = device.cublas();
  Library library = problem.precision == Precision::f64
                        ? cublas<double>(handle, problem, cublasDgemm, cublasDgeam)
                        : cublas<float>(handle, problem, cublasSgemm, cublasSgeam);
  if (problem.precision >= Precision::tf32) {
    library.multiply = [=, &problem](const Part& part) {
      visit_precision(problem.precision,
                      [&]<class Input>(Input, auto) { multiply_mixed<Input>(handle, problem, part); });
    };
  }
  return library_launch(problem, buffers, library_parts(problem, device, buffers), library);
}

}  // namespace

Kernel cuda_cublas() {
  return make_kernel(prepare,
                     {.experiment = "gemm",
                      .name = "cublas",
                      .idea = "NVIDIA's cublasSgemm and cublasDgemm, or cublasGemmEx on the tensor cores.",
                      .is_library = true});
}

}  // namespace gx::gemm
