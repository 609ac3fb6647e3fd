#include "compute/labs/gemm/library.h"

namespace gx::gemm {
namespace {

/// That of our top rung, so that neither side of a comparison waits at more checkpoints than the other. Where
/// only `naive` takes the problem, its small parts would just hobble the library.
double slowdown_of(Precision precision, const DeviceInfo& device) {
  if (format_of(precision).bytes == 2 && device.compute_capability >= 80) return 0.125;  // tensor cores
  const bool is_opencl_on_cpu = device.backend() == Backend::opencl && !device.is_gpu;
  return format_of(precision).bytes == 4 && is_opencl_on_cpu ? opencl_cpu_slowdown : 1;
}

}  // namespace

std::vector<Part> library_parts(const GemmProblem& problem, const Device& device, Buffers& buffers) {
  Part whole = whole_call(problem, buffers);
  const auto stand_in = [&](const Operand& operand, Place& place) {
    if (problem.copies(operand))
      place.buffer = &buffers.scratch(operand.size() * size_of(problem.result_type()));
  };
  stand_in(problem.first(), whole.first);
  stand_in(problem.second(), whole.second);
  stand_in(problem.c, whole.result);
  return parts_of(whole, device, slowdown_of(problem.precision, device.info()));
}

Launch library_launch(const GemmProblem& problem, const Buffers& buffers, const std::vector<Part>& parts,
                      const Library& library) {
  Launch launch = launch_each(parts, library.multiply);
  if (problem.route != Route::transpose_first) return launch;

  launch.run = [&problem, &buffers, library, copies = parts.front(), multiply = launch.run](Steps& steps) {
    const auto copy_in = [&](const Operand& operand, const Place& copy) {
      const Matrix factor = operand.factor();
      if (problem.copies(operand))
        library.transpose(factor.transposed(), buffers[operand.slot], *copy.buffer, factor.rows);
    };
    const Operand& c = problem.c;
    copy_in(problem.a, copies.first);
    copy_in(problem.b, copies.second);
    if (problem.beta != 0) copy_in(c, copies.result);
    multiply(steps);
    if (problem.copies(c))
      library.transpose(problem.call.result(), *copies.result.buffer, buffers[c.slot], c.ld);
  };
  return launch;
}

std::string f32_or_f64(const Problem& problem) {
  return dynamic_cast<const GemmProblem&>(problem).precision <= Precision::f64 ? "" : "takes type=f32 or f64";
}

}  // namespace gx::gemm
