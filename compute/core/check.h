#pragma once

#include <cmath>
#include <functional>
#include <stop_token>
#include <string>

#include "compute/core/array.h"

namespace gx {

/// An element of the main output that is not what it should be.
struct WrongCell {
  Index index = 0;
  double expected = 0;
};

struct Verdict {
  bool passed = false;
  /// The largest absolute error; after a failure, the largest among the wrong elements.
  double max_error = 0;
  /// What was allowed for that element.
  double tolerance = 0;
  /// What the output was held against.
  std::string method;
  /// After a failure, where it is and what should be there.
  std::string fault;
  /// In order, and no more than `most_wrong_cells`. Empty where the check cannot tell which they are.
  std::vector<WrongCell> wrong_cells;
  /// The one that `fault` names.
  Index worst_cell = 0;

  static constexpr std::size_t most_wrong_cells = 1 << 16;

  /// One line for the user.
  [[nodiscard]] std::string summary() const;
};

/// Tallies a kernel's elements against the reference's.
class Comparison {
 public:
  /// Inline, since it runs once for each of up to billions of elements.
  void add(Index index, long double actual, long double expected, double tolerance = 0) {
    ++compared_;
    if (actual == expected || (std::isnan(actual) && std::isnan(expected))) return;
    const auto error = static_cast<double>(std::abs(actual - expected));
    // Written so that a NaN or an infinity on either side is wrong.
    if (!(std::isfinite(error) && error <= tolerance)) {
      add_wrong({index, actual, expected, std::isnan(error) ? HUGE_VAL : error, tolerance});
    } else if (wrong_ == 0 && error > worst_.error) {
      worst_ = {index, actual, expected, error, tolerance};
    }
  }

  /// Counts elements that a quicker test has found equal.
  void add_equal(Index count) { compared_ += count; }
  void merge(const Comparison& other);
  /// `noun` is what an index counts.
  [[nodiscard]] Verdict verdict(std::string method, std::string_view noun = "element") const;

  /// Where in the output an index of 0 now lies.
  Index first_cell = 0;

 private:
  struct Element {
    Index index = 0;
    long double actual = 0;
    long double expected = 0;
    double error = 0;
    double tolerance = 0;
  };

  void add_wrong(const Element& element);

  Index compared_ = 0;
  Index wrong_ = 0;
  Element worst_;
  Index worst_cell_ = 0;
  std::vector<WrongCell> wrong_cells_;
};

/// Runs `compare` over pieces of [0, count) on all cores, and merges the tallies.
Comparison compare_in_chunks(Index count, Index chunk, const std::stop_token& stop,
                             const std::function<void(Comparison&, Index begin, Index end)>& compare);

/// The largest relative error of one rounding.
constexpr double unit_roundoff(ElementType type) { return type == ElementType::f32 ? 0x1p-24 : 0x1p-53; }
/// Below this size numbers lose precision, and some devices flush them to zero.
constexpr double smallest_normal(ElementType type) { return type == ElementType::f32 ? 0x1p-126 : 0x1p-1022; }

/// An exact value, or the infinity that it overflows to in T.
template <class T>
long double in_range_of(long double exact) {
  const auto rounded = static_cast<T>(exact);
  return std::isinf(rounded) ? rounded : exact;
}

/// What the error of a float sum depends on, apart from the order of its additions.
struct Terms {
  double absolute_sum = 0;
  double square_sum = 0;
  /// The size of the largest partial sum that the reference met.
  double peak = 0;

  void add(double term) {
    absolute_sum += std::abs(term);
    square_sum += term * term;
  }
};

/// How far a float sum may lie from the exact one, when no term passes through more than `depth` roundings.
class SumTolerance {
 public:
  enum class Rounding : std::uint8_t { nearest, towards_zero };

  /// With `noise`, the terms are independent and centred on zero.
  SumTolerance(ElementType type, Index depth, bool noise, Rounding rounding = Rounding::nearest)
      : worst_case_(unit_roundoff(type) * static_cast<double>(depth + 1)),
        random_walk_(noise ? 4 * unit_roundoff(type) * std::sqrt(static_cast<double>(depth + 1)) : 0),
        underflow_(smallest_normal(type) * static_cast<double>(depth)) {
    if (rounding == Rounding::nearest) return;
    // Tensor cores cut a sum short after every few terms. Those errors are twice as large, and lean one way.
    if (noise) random_walk_ += worst_case_ / 4;
    worst_case_ *= 2;
  }

  // The worst case holds for any data, but would hide a dropped tile in a long sum. The errors of
  // noise add up like a random walk, and its bound is about ten standard deviations.
  [[nodiscard]] double operator()(const Terms& terms) const {
    const double worst = worst_case_ * terms.absolute_sum + underflow_;
    return random_walk_ > 0 ? std::min(worst, random_walk_ * (std::sqrt(terms.square_sum) + terms.peak))
                            : worst;
  }

 private:
  double worst_case_;
  double random_walk_;
  double underflow_;
};

}  // namespace gx
