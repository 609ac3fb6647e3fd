#include "compute/labs/gemm/read_operands.h"

#include <fmt/format.h>

#include <cmath>

#include "compute/core/errors.h"
#include "compute/core/text.h"

namespace gx::gemm {
namespace {

/// All but the sizes, unless they come with its values.
Operand read_operand(const Parameters& parameters, const std::string& name, std::size_t slot,
                     Precision precision) {
  const std::string key = lowercase(name);
  Operand operand{{.layout = parameters.choice<Layout>("layout_" + key)}, name, slot, precision};
  operand.transpose = key != "c" && parameters.word("trans_" + key) == "true";
  if (!parameters.has(key)) return operand;

  const Array& values = operand.given.emplace(parameters.data_as(key, ElementType::f64));
  operand.rows = values.rows();
  operand.columns = values.columns();
  for (Index i = 0; i < values.size(); ++i) {
    if (std::isinf(values.at(i)) || !std::isinf(rounded(values.at(i), precision))) continue;
    throw InputError(
        fmt::format("{} has {} in row {}, column {}, which is too large for {}; change it or the type", key,
                    values.text_at(i), i / values.columns() + 1, i % values.columns() + 1,
                    format_of(precision).name),
        key);
  }
  return operand;
}

std::string shape_text(const Operand& operand) {
  const std::string turned = fmt::format(" ({}×{} once transposed)", operand.columns, operand.rows);
  return fmt::format("{} is {}×{}{}", lowercase(operand.name), operand.rows, operand.columns,
                     operand.transpose ? turned : "");
}

void require_fit(const Operand& x, Index x_size, const Operand& y, Index y_size, const char* rule) {
  if (!x.given || !y.given || x_size == y_size) return;
  throw InputError(fmt::format("{} and {}, but {}", shape_text(x), shape_text(y), rule), lowercase(y.name));
}

void derive_sizes(Parameters& parameters, const Operand& operand, const char* rows, const char* columns) {
  if (!operand.given) return;
  if (parameters.has("size"))
    throw InputError("size cannot go with a, b or c, which set the sizes; leave size out", "size");
  const std::string source =
      fmt::format("{} ({}×{})", lowercase(operand.name), operand.rows, operand.columns);
  parameters.derive(rows, operand.factor().rows, source);
  parameters.derive(columns, operand.factor().columns, source);
}

void take_sizes(Parameters& parameters, Operand& operand, const char* rows, const char* columns) {
  operand.rows = parameters.integer(operand.transpose ? columns : rows);
  operand.columns = parameters.integer(operand.transpose ? rows : columns);
  const std::string key = "ld" + lowercase(operand.name);
  if (!parameters.has(key)) parameters.set(key, operand.line_length());
  operand.ld = parameters.integer(key);
  if (operand.ld >= operand.line_length()) return;
  throw InputError(
      fmt::format("{0}={1} is too small: {2} is {3}×{4} and {5}-major, so its {5}s lie at least {6} apart",
                  key, operand.ld, operand.name, operand.rows, operand.columns, line_name(operand.layout),
                  operand.line_length()),
      key);
}

}  // namespace

Precision settle_precision(Parameters& parameters) {
  if (parameters.entry("type").given) return parameters.choice<Precision>("type");
  bool any = false;
  bool in_double = false;
  bool all_whole = true;
  double largest_sum = 1;
  for (const std::string name : {"a", "b", "c"}) {
    if (!parameters.has(name)) continue;
    const Data& data = parameters.data(name);
    any = true;
    in_double = in_double || (data.typed && data.numbers.type() == ElementType::f64);
    all_whole = all_whole && !is_float(data.numbers.type());
    double largest = 0;
    for (Index i = 0; i < data.numbers.size(); ++i) largest = std::max(largest, std::abs(data.numbers.at(i)));
    const Index terms = parameters.word("trans_a") == "true" ? data.numbers.rows() : data.numbers.columns();
    if (name != "c") largest_sum *= largest * static_cast<double>(name == "a" ? terms : 1);
  }
  in_double = in_double || (all_whole && largest_sum > 0x1p24);
  if (any) parameters.infer_type({in_double ? ElementType::f64 : ElementType::f32, ElementType::f64});
  return parameters.choice<Precision>("type");
}

std::tuple<Operand, Operand, Operand> read_operands(Parameters& parameters) {
  const auto precision = parameters.choice<Precision>("type");
  Operand a = read_operand(parameters, "A", 0, precision);
  Operand b = read_operand(parameters, "B", 1, precision);
  Operand c = read_operand(parameters, "C", 2, precision == Precision::f64 ? precision : Precision::f32);
  require_fit(a, a.factor().columns, b, b.factor().rows, "b needs as many rows as a has columns");
  require_fit(a, a.factor().rows, c, c.rows, "c needs as many rows as a has");
  require_fit(b, b.factor().columns, c, c.columns, "c needs as many columns as b has");

  const std::array sizes{std::tuple(&a, "m", "k"), std::tuple(&b, "k", "n"), std::tuple(&c, "m", "n")};
  for (const auto& [operand, rows, columns] : sizes) derive_sizes(parameters, *operand, rows, columns);
  if (parameters.has("size")) {
    for (const char* name : {"m", "n", "k"}) parameters.derive(name, parameters.integer("size"), "size");
  }
  for (const auto& [operand, rows, columns] : sizes) take_sizes(parameters, *operand, rows, columns);
  return {a, b, c};
}

}  // namespace gx::gemm
