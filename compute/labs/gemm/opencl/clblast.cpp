// CLBlast takes the same column-major call as cuBLAS, with an offset beside each buffer in place of pointer
// arithmetic.
#include <clblast.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/gemm/blas_call.h"
#include "compute/labs/gemm/library.h"

namespace gx::gemm {
namespace {

constexpr auto layout = clblast::Layout::kColMajor;

clblast::Transpose operation(bool transpose) {
  return transpose ? clblast::Transpose::kYes : clblast::Transpose::kNo;
}

void check(clblast::StatusCode status, const char* call) { check_opencl(static_cast<int>(status), call); }

/// CLBlast pads its operands into scratch, which it would otherwise allocate inside the timed call.
template <class T>
Index scratch_bytes(cl_command_queue queue, const std::vector<Part>& parts) {
  std::size_t most = 0;
  for (const auto& [call, first, second, result, type] : parts) {
    std::size_t bytes = 0;
    check(clblast::GemmTempBufferSize<T>(layout, operation(call.transpose_first),
                                         operation(call.transpose_second), call.m, call.n, call.k,
                                         first.offset, call.lda, second.offset, call.ldb, result.offset,
                                         call.ldc, &queue, bytes),
          "clblast::GemmTempBufferSize");
    most = std::max(most, bytes);
  }
  return static_cast<Index>(most);
}

template <class T>
Library clblast_library(const OpenClDevice& device, const GemmProblem& problem, cl_mem scratch) {
  const auto multiply = [=, &device, &problem](const Part& part) {
    const auto& [call, first, second, result, type] = part;
    cl_command_queue queue = device.queue();
    check(clblast::Gemm(layout, operation(call.transpose_first), operation(call.transpose_second),         //
                        call.m, call.n, call.k, static_cast<T>(problem.alpha),                             //
                        memory_of(*first.buffer), first.offset, call.lda,                                  //
                        memory_of(*second.buffer), second.offset, call.ldb, static_cast<T>(problem.beta),  //
                        memory_of(*result.buffer), result.offset, call.ldc, &queue, nullptr, scratch),
          "clblast::Gemm");
  };
  const auto transpose = [&device](const Matrix& matrix, const Buffer& from, const Buffer& to, Index to_ld) {
    cl_command_queue queue = device.queue();
    check(clblast::Omatcopy(layout, operation(true), matrix.rows, matrix.columns, T{1}, memory_of(from), 0,
                            matrix.ld, memory_of(to), 0, to_ld, &queue),
          "clblast::Omatcopy");
  };
  return {multiply, transpose};
}

Launch prepare(OpenClDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const std::vector<Part> parts = library_parts(problem, device, buffers);
  return visit_float(problem.result_type(), [&]<class T>(T) {
    cl_mem scratch = memory_of(buffers.scratch(scratch_bytes<T>(device.queue(), parts)));
    return library_launch(problem, buffers, parts, clblast_library<T>(device, problem, scratch));
  });
}

}  // namespace

Kernel opencl_clblast() {
  return make_kernel(prepare, {.experiment = "gemm",
                               .name = "clblast",
                               .idea = "CLBlast's Gemm, with the tuning that it ships for this device.",
                               .is_library = true,
                               .limit = f32_or_f64});
}

}  // namespace gx::gemm
