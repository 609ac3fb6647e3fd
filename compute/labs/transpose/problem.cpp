#include "compute/labs/transpose/problem.h"

#include <fmt/format.h>

namespace gx::transpose {

TransposeProblem::TransposeProblem(Parameters& parameters)
    : distribution(parameters.choice<Distribution>("distribution")), seed(parameters.integer("seed")) {
  if (parameters.has("a")) {
    const bool in_double =
        parameters.data("a").typed && parameters.data("a").numbers.type() == ElementType::f64;
    parameters.infer_type({in_double ? ElementType::f64 : ElementType::f32, ElementType::f64});
    const Array& values = given.emplace(parameters.data_as("a", type_named(parameters.word("type"))));
    const std::string source = fmt::format("a ({}×{})", values.rows(), values.columns());
    parameters.derive("rows", values.rows(), source);
    parameters.derive("columns", values.columns(), source);
    parameters.drop({"distribution", "seed"});
  }
  type = type_named(parameters.word("type"));
  rows = static_cast<int>(parameters.integer("rows"));
  columns = static_cast<int>(parameters.integer("columns"));
}

std::string TransposeProblem::title() const {
  return fmt::format("Transpose of {}×{} in {}", rows, columns, name_of(type));
}

std::vector<BufferSpec> TransposeProblem::buffers() const {
  const auto make = [this](const std::stop_token& stop) {
    return given ? given->reshaped({rows, columns})
                 : generate(type, {rows, columns}, distribution, Random(seed, 0), stop);
  };
  return {{.type = type, .shape = {rows, columns}, .make = make, .overview = true},
          {.type = type, .shape = {columns, rows}}};
}

Cost TransposeProblem::cost() const {
  const double elements = static_cast<double>(rows) * columns;
  return {.bytes = 2 * static_cast<double>(size_of(type)) * elements,
          .items = elements,
          .item_rate = "elements/s"};
}

Checker TransposeProblem::make_checker(const Arrays& /*inputs*/, const std::stop_token& /*stop*/) const {
  return [this](const Arrays& arrays, Allowance, const std::stop_token& stop) {
    // A few rows of the output at a time, so that both sides stay in the cache.
    const auto compare = [&](Comparison& comparison, Index begin, Index end) {
      visit_float(type, [&]<class T>(T) {
        const T* before = arrays[input].data<T>();
        const T* after = arrays[output].data<T>();
        for (Index row = 0; row < rows; ++row) {
          for (Index column = begin; column < end; ++column)
            comparison.add(column * rows + row, after[column * rows + row], before[row * columns + column]);
        }
      });
    };
    return compare_in_chunks(columns, 8, stop, compare).verdict("the input's transpose");
  };
}

std::vector<Output> TransposeProblem::outputs(const Arrays& arrays) const {
  return {array_output("result", arrays[output])};
}

}  // namespace gx::transpose
