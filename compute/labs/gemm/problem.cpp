#include "compute/labs/gemm/problem.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/labs/gemm/diagnosis.h"
#include "compute/labs/gemm/issued_call.h"
#include "compute/labs/gemm/read_operands.h"

namespace gx::gemm {
namespace {

void settle_route(Parameters& parameters, Route route, Precision precision) {
  if (route == Route::transpose_first && format_of(precision).bytes == 2) {
    throw InputError(
        "route=transpose-first needs a library's transpose, and none has one for 16-bit types; "
        "choose another route or type",
        "route");
  }
  if (route != Route::op_t) return;
  if (parameters.entry("layout_c").given && parameters.choice<Layout>("layout_c") == Layout::row) {
    throw InputError("route=op-t leaves C column-major; leave layout_c out, or choose route=swap",
                     "layout_c");
  }
  parameters.set("layout_c", "column");
}

Array as_written(const Operand& c, const Array& memory) {
  if (c.layout == Layout::row && c.storage() == c.size()) return memory.reshaped({c.rows, c.columns});
  return visit_float(memory.type(), [&]<class T>(T) {
    return tabulate<T>({c.rows, c.columns}, {},
                       [&](Index i) { return memory.data<T>()[c.offset(i / c.columns, i % c.columns)]; });
  });
}

}  // namespace

GemmProblem::GemmProblem(Parameters& parameters)
    : precision(settle_precision(parameters)),
      route(parameters.choice<Route>("route")),
      mistake(parameters.choice<Mistake>("mistake")),
      distribution(parameters.choice<Distribution>("distribution")),
      seed(parameters.integer("seed")),
      alpha(parameters.real("alpha")),
      beta(parameters.real("beta")) {
  settle_route(parameters, route, precision);
  std::tie(a, b, c) = read_operands(parameters);
  if (a.given && b.given && (c.given || beta == 0)) parameters.drop({"distribution", "seed"});

  const auto handed_over = [this](const Operand& operand) {
    return copies(operand) ? operand.factor().in_layout(Layout::column) : operand.factor();
  };
  right_call = blas_call(handed_over(a), handed_over(b), handed_over(c));
  call = issued_call(*this, parameters);
}

std::string GemmProblem::title() const {
  const auto times = [](double factor) { return factor == 1 ? "" : fmt::format("{:g} · ", factor); };
  return fmt::format("C = {}{} · {}{}, {}×{} by {}×{} in {}", times(alpha), a.factor_name(), b.factor_name(),
                     beta == 0 ? "" : (beta < 0 ? " − " : " + ") + times(std::abs(beta)) + "C", c.rows,
                     a.factor().columns, b.factor().rows, c.columns, format_of(precision).name);
}

// A seed gives the same matrix as written, whichever way it is stored.
double GemmProblem::original(const Operand& operand, Index row, Index column) const {
  const Index place = row * operand.columns + column;
  if (operand.given) return operand.given->at(place);
  if (operand.slot == c.slot && beta == 0) return NAN;
  return generate_real(distribution, Random(seed, static_cast<Index>(operand.slot)), place);
}

double GemmProblem::initial(const Operand& operand, Index offset) const {
  if (operand.covers(offset))
    return rounded(original(operand, operand.row_at(offset), operand.column_at(offset)), operand.precision);
  // NaN exposes a kernel that reads padding. A number shows one that writes it, and what a wrong call does.
  return operand.slot != c.slot && !is_altered() ? NAN : -1;
}

std::vector<BufferSpec> GemmProblem::buffers() const {
  const auto buffer = [this](const Operand& operand) {
    const bool narrow = format_of(operand.precision).bytes == 2;
    BufferSpec spec{narrow ? ElementType::u8 : result_type(), {operand.storage() * (narrow ? 2 : 1)}};
    spec.line = operand.ld;
    spec.make = [this, &operand, spec](const std::stop_token& stop) {
      Array memory(spec.type, spec.shape);
      for_each_chunk(operand.storage(), 1 << 16, stop, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) store(memory, operand.precision, i, initial(operand, i));
      });
      return memory;
    };
    return spec;
  };
  BufferSpec result = buffer(c);
  result.updated = beta != 0 || c.given || c.storage() > c.size();
  if (!result.updated) result.make = {};
  return {buffer(a), buffer(b), result};
}

Cost GemmProblem::cost() const {
  const Index input_bytes = format_of(precision).bytes * (call.m + call.n) * call.k;
  const Index elements = call.m * call.n;
  return {.bytes = static_cast<double>(input_bytes + size_of(result_type()) * elements * (beta == 0 ? 1 : 2)),
          .flops = 2.0 * static_cast<double>(elements) * static_cast<double>(call.k),
          .items = static_cast<double>(elements),
          .item_rate = "elements/s",
          .headline = Cost::Headline::flops};
}

std::vector<Output> GemmProblem::outputs(const Arrays& arrays) const {
  const Array& memory = arrays[c.slot];
  Fields arguments = call_arguments(*this, call);
  return {{"c", c.size(), [c = c, memory] { return as_written(c, memory); }},
          array_output("memory", memory),
          {"call", std::ssize(arguments), [arguments] { return arguments; }},
          {"diagnosis", 1, [text = diagnose(*this).text()] { return text; }}};
}

}  // namespace gx::gemm
