// CLBlast takes the same column-major call as cuBLAS, with an offset beside each buffer in place of pointer
// arithmetic.
#include <clblast.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/gemm/blas_call.h"
#include "compute/gemm/problem.h"

namespace gx::gemm {
namespace {

constexpr auto layout = clblast::Layout::kColMajor;

clblast::Transpose operation(bool transpose) {
  return transpose ? clblast::Transpose::kYes : clblast::Transpose::kNo;
}

Launch prepare(OpenClDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const BlasCall call = problem.call;
  const auto op_first = operation(call.transpose_first);
  const auto op_second = operation(call.transpose_second);
  const Index slice = Steps::slice_size(device.info(), call.flops_per_column());

  // CLBlast pads its operands into scratch, which it would otherwise allocate inside the timed call.
  std::size_t scratch_bytes = 0;
  for (Index column = 0; column < call.n; column += slice) {
    cl_command_queue queue = device.queue();
    std::size_t bytes = 0;
    const auto status = clblast::GemmTempBufferSize<float>(
        layout, op_first, op_second, call.m, std::min(slice, call.n - column), call.k, 0, call.lda,
        call.second_offset(column), call.ldb, call.result_offset(column), call.ldc, &queue, bytes);
    check_opencl(static_cast<int>(status), "clblast::GemmTempBufferSize");
    scratch_bytes = std::max(scratch_bytes, bytes);
  }
  cl_mem scratch = memory_of(buffers.scratch(static_cast<Index>(scratch_bytes)));

  const auto multiply = [=, &device, &problem, &buffers](Index column, Index columns) {
    cl_command_queue queue = device.queue();
    const auto status =
        clblast::Gemm(layout, op_first, op_second, call.m, columns, call.k, 1.0F,                        //
                      memory_of(buffers[problem.first()]), 0, call.lda,                                  //
                      memory_of(buffers[problem.second()]), call.second_offset(column), call.ldb, 0.0F,  //
                      memory_of(buffers[GemmProblem::slot_c]), call.result_offset(column), call.ldc,     //
                      &queue, nullptr, scratch);
    check_opencl(static_cast<int>(status), "clblast::Gemm");
  };
  return {.run = [=](Steps& steps) { steps.in_slices(call.n, call.flops_per_column(), multiply); },
          .sum_depth = call.k};
}

}  // namespace

Kernel opencl_clblast() {
  return make_kernel(prepare, {.experiment = "gemm",
                               .name = "clblast",
                               .idea = "CLBlast's Gemm, with the tuning that it ships for this device.",
                               .is_library = true});
}

}  // namespace gx::gemm
