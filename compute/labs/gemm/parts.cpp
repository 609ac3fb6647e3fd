#include "compute/labs/gemm/parts.h"

#include "compute/core/text.h"

namespace gx::gemm {

Part whole_call(const GemmProblem& problem, const Buffers& buffers) {
  return {problem.call,
          {&buffers[problem.first().slot]},
          {&buffers[problem.second().slot]},
          {&buffers[problem.c.slot]},
          problem.result_type()};
}

std::vector<Part> parts_of(const Part& whole, const Device& device, double slowdown) {
  const BlasCall& call = whole.call;
  // Most GPUs are many times slower in f64, which then outweighs how the kernel is written.
  const double type_slowdown =
      whole.type == ElementType::f64 ? device.slice_work() / device.slice_work(whole.type) : 0;
  const double work = 2 * std::max(slowdown, type_slowdown) * static_cast<double>(call.k);
  const Index columns = std::min(call.n, Steps::slice_size(device, work * static_cast<double>(call.m)));
  // Rows are cut too only if the narrowest slice of columns is still far too long.
  const Index rows = 2 * Steps::slice_size(device, work * static_cast<double>(columns));
  std::vector<Part> parts;
  for (Index column = 0; column < call.n; column += columns) {
    for (Index row = 0; row < call.m; row += rows) {
      Part& part = parts.emplace_back(whole);
      part.call.m = std::min(rows, call.m - row);
      part.call.n = std::min(columns, call.n - column);
      part.first.offset += call.first().offset(row, 0);
      part.second.offset += call.second().offset(0, column);
      part.result.offset += call.result().offset(row, column);
    }
  }
  return parts;
}

Launch launch_each(std::vector<Part> parts, std::function<void(const Part&)> launch) {
  const Index sum_depth = parts.front().call.k + 2;  // alpha and beta round once more each
  auto run = [parts = std::move(parts), launch = std::move(launch)](Steps& steps) {
    for (const Part& part : parts) {
      if (&part != &parts.front()) steps.checkpoint();
      launch(part);
    }
  };
  return {std::move(run), sum_depth};
}

std::function<std::string(const Problem&)> own_kernel_limit(std::optional<Precision> like) {
  return [like](const Problem& any) -> std::string {
    const auto& problem = dynamic_cast<const GemmProblem&>(any);
    if (problem.route == Route::transpose_first)
      return "reads any layout as it is, so it never transposes first";
    if (!like || format_of(problem.precision).bytes == format_of(*like).bytes) return "";
    std::vector<std::string> names;
    for (const NumberFormat& format : number_formats) {
      if (format.bytes == format_of(*like).bytes) names.emplace_back(format.name);
    }
    return "takes type=" + listed(names);
  };
}

std::string split_limit(const Problem& problem) {
  const auto& product = dynamic_cast<const GemmProblem&>(problem);
  const std::string reason = own_kernel_limit(Precision::f32)(problem);
  // In a shorter sum, the bits that each product lacks would be most of the error.
  const bool is_short = product.precision == Precision::f32 && product.call.k < 64;
  return reason.empty() && is_short ? "takes k of 64 or more" : reason;
}

}  // namespace gx::gemm
