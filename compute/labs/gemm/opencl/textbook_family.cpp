// Hands our problems to the textbook rungs, which know nothing of the program.
#include "compute/labs/gemm/opencl/parts_for.h"

namespace gx::gemm {
namespace {

cl::Kernel compile(OpenClDevice& device, const char* source, Precision precision) {
  if (precision == Precision::f64)
    return device.kernel(source, "gemm", "-DREAL=double -DINPUT=double -DTO_REAL=convert_double");
  if (format_of(precision).bytes == 2) {  // which only the naive rung takes
    return device.kernel(
        "compute/labs/gemm/opencl/naive_16_bit.cl", "gemm",
        fmt::format("-DREAL=float -DINPUT=ushort -DTO_REAL=from_{}", format_of(precision).name));
  }
  return device.kernel(source, "gemm", device.info().is_gpu ? "" : "-DUNROLL=");
}

/// As product.h explains, the kernel's A, B and C are the call's second operand, first and result,
/// transposed.
void launch_part(OpenClDevice& device, const cl::Kernel& kernel, const Tiling& tiling,
                 const GemmProblem& problem, const Part& part) {
  const Matrix a = part.call.second().transposed();
  const Matrix b = part.call.first().transposed();
  const Matrix c = part.call.result().transposed();
  visit_float(problem.result_type(), [&]<class Real>(Real) {
    device.launch(kernel, {tiling.blocks(c), tiling.threads()},                                          //
                  *part.second.buffer, *part.first.buffer, *part.result.buffer,                          //
                  static_cast<int>(c.rows), static_cast<int>(c.columns), static_cast<int>(a.columns),    //
                  static_cast<Real>(problem.alpha), static_cast<Real>(problem.beta),                     //
                  a.row_stride(), a.column_stride(), b.row_stride(), b.column_stride(), c.row_stride(),  //
                  part.second.offset, part.first.offset, part.result.offset);
  });
}

Kernel textbook(const Rung& rung, const Tiling& tiling, const char* source) {
  return {rung.textbook_info(Backend::opencl, source),
          [=](Device& any_device, const Problem& any_problem, Buffers& buffers) {
            auto& device = dynamic_cast<OpenClDevice&>(any_device);
            const auto& problem = dynamic_cast<const GemmProblem&>(any_problem);
            const std::vector<Part> parts = parts_for(rung, tiling, device, problem, buffers);
            const cl::Kernel kernel = compile(device, source, problem.precision);
            return launch_each(parts, [=, &device, &problem](const Part& part) {
              launch_part(device, kernel, tiling, problem, part);
            });
          }};
}

}  // namespace

Kernels opencl_textbook_family() {
  return {textbook(naive_rung, naive_tiling, "compute/labs/gemm/opencl/naive.cl"),
          textbook(coalesced_rung, coalesced_tiling, "compute/labs/gemm/opencl/coalesced.cl"),
          textbook(shared_rung, shared_tiling, "compute/labs/gemm/opencl/shared_tiles.cl"),
          textbook(register_rung, register_tiling, "compute/labs/gemm/opencl/register_tiles.cl")};
}

}  // namespace gx::gemm
