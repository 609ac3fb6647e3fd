// What rounding the inputs and the sums has cost: C against the product of the unrounded inputs.
#include <cmath>

#include "compute/labs/gemm/problem.h"

namespace gx::gemm {
namespace {

constexpr double affordable_terms = 0x1p26;
constexpr Index finest_map = 512;

}  // namespace

std::optional<Array> GemmProblem::drift(const Arrays& arrays, const std::stop_token& stop) const {
  const Index depth = a.factor().columns;
  const Index side =
      std::min(finest_map, static_cast<Index>(std::sqrt(affordable_terms / static_cast<double>(depth))));
  const Index rows = std::min(c.rows, side);
  const Index columns = std::min(c.columns, side);

  // `count` evenly spaced rows of a factor, or with `across` its columns.
  const auto lines = [&](const Operand& operand, bool across, Index count, Index of) {
    return tabulate<double>({count, depth}, stop, [&](Index i) {
      const Index line = i / depth * of / count;
      return operand.transpose == across ? original(operand, line, i % depth)
                                         : original(operand, i % depth, line);
    });
  };
  const Array a_rows = lines(a, false, rows, c.rows);
  const Array b_columns = lines(b, true, columns, c.columns);

  Array errors(ElementType::f64, {rows, columns});
  for_each_chunk(errors.size(), 64, stop, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      const double* x = a_rows.data<double>() + i / columns * depth;
      const double* y = b_columns.data<double>() + i % columns * depth;
      long double sum = 0;  // finer than f64, so that an f64 product has a map too
      for (Index k = 0; k < depth; ++k) sum += static_cast<long double>(x[k]) * y[k];
      const Index row = i / columns * c.rows / rows;
      const Index column = i % columns * c.columns / columns;
      const long double exact =
          alpha * sum + (beta == 0 ? 0 : beta * static_cast<long double>(original(c, row, column)));
      errors.writable<double>()[i] = static_cast<double>(arrays[c.slot].at(c.offset(row, column)) - exact);
    }
  });
  return errors;
}

}  // namespace gx::gemm
