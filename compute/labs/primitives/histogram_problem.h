#pragma once

#include "compute/labs/primitives/problem.h"

namespace gx::primitives {

/// Counts the values in each of `bins` equal parts of the range from `lower` up to `upper`.
///
/// Arithmetic on a value would round it into the wrong bin now and then, and not alike on every device. So
/// the edges are an input, and bin i holds exactly the values with edges[i] <= value < edges[i + 1].
struct HistogramProblem : ValuesProblem {
  enum EdgeSlot : std::uint8_t { edges = 2 };

  explicit HistogramProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  /// An integer's edges are wide, since the last may lie beyond its type.
  [[nodiscard]] ElementType edge_type() const { return is_float(type) ? type : ElementType::i64; }
  /// The bins in one unit of the values, for a kernel's first guess.
  [[nodiscard]] float scale() const { return static_cast<float>(std::min(bins / (upper - lower), 1e38)); }
  /// Whether (value - lower) * bins / (upper - lower) can be done in 64-bit integers, and so exactly.
  [[nodiscard]] bool divides_exactly() const;

  /// The furthest that a limit may be from zero, so that a value less `lower` cannot overflow.
  static constexpr double widest_float_limit = 1e37;
  static constexpr double widest_integer_limit = 4e18;
  /// For slicing: at worst every value queues for the same counter.
  static constexpr double work_per_value = 1024;

  int bins;
  double lower = 0;
  double upper = 0;
};

template <class T>
using EdgeOf = std::conditional_t<std::is_integral_v<T>, Index, T>;

}  // namespace gx::primitives
