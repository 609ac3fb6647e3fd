// One element after another: integers exactly, and floats in higher precision.
#include <limits>

#include "compute/core/errors.h"
#include "compute/primitives/problem.h"

namespace gx::primitives {
namespace {

/// The operator applied to the elements so far, and how far from it a kernel may be.
template <class T>
class Running {
 public:
  explicit Running(const ArrayProblem& problem)
      : operation_(problem.operation), noise_(problem.input_is_noise()) {
    using Limits = std::numeric_limits<T>;
    if (operation_ == Operation::product) value_ = 1;
    if (operation_ == Operation::min) value_ = whole ? Limits::max() : Limits::infinity();
    if (operation_ == Operation::max) value_ = whole ? Limits::lowest() : -Limits::infinity();
  }

  void add(T element) {
    if (operation_ == Operation::sum) {
      add_term(element);
    } else if (operation_ == Operation::product) {
      multiply(element);
    } else if (count_ == 0 || (!std::isnan(value_) && beats_value(element))) {
      value_ = element;
      winner_ = count_;
    }
    ++count_;
  }

  [[nodiscard]] long double expected() const {
    if (operation_ == Operation::argmax) return static_cast<long double>(winner_);
    return whole ? value_ : in_range_of<T>(value_);
  }

  [[nodiscard]] double tolerance(const SumTolerance& sum_tolerance) const {
    if (whole || (operation_ != Operation::sum && operation_ != Operation::product)) return 0;
    if (operation_ == Operation::sum) return sum_tolerance(terms_);
    // Every multiplication adds its relative error to the product's, in whatever order they are done.
    const auto roundings = static_cast<double>(count_);
    const double growth = noise_ ? std::min(roundings, 6 * std::sqrt(roundings)) : roundings;
    return std::expm1(growth * unit_roundoff(type_of<T>)) * std::abs(static_cast<double>(value_)) +
           smallest_normal(type_of<T>);
  }

 private:
  static constexpr bool whole = std::is_integral_v<T>;
  using Wide = std::conditional_t<whole, T, long double>;

  [[nodiscard]] bool beats_value(T element) const {
    return std::isnan(element) || (operation_ == Operation::min ? element < value_ : element > value_);
  }

  void multiply(T factor) {
    if constexpr (whole) {
      __builtin_mul_overflow(value_, factor, &value_);
    } else {
      value_ *= factor;
    }
  }

  void add_term(T term) {
    if constexpr (whole) {
      __builtin_add_overflow(value_, term, &value_);
    } else {
      // Kahan's sum: over billions of terms, even a long double would drift further than a good f64 kernel.
      const Wide corrected = term - lost_;
      const Wide sum = value_ + corrected;
      lost_ = std::isfinite(sum) ? (sum - value_) - corrected : 0;
      value_ = sum;
      terms_.add(term);
      // A kernel's partial sums are differences of two prefixes.
      terms_.peak = std::max(terms_.peak, 2 * std::abs(static_cast<double>(sum)));
    }
  }

  Operation operation_;
  bool noise_;
  Wide value_ = 0;
  Wide lost_ = 0;
  Terms terms_;
  Index count_ = 0;
  Index winner_ = -1;
};

void check_for_stop(Index index, const std::stop_token& stop) {
  if (index % (1 << 20) == 0) throw_if_stopped(stop);
}

}  // namespace

Checker ReduceProblem::make_checker(const Arrays& inputs, const std::stop_token& stop) const {
  return visit_type(type, [&]<class T>(T) -> Checker {
    Running<T> total(*this);
    for (Index i = 0; i < count; ++i) {
      check_for_stop(i, stop);
      total.add(inputs[input].data<T>()[i]);
    }
    return [this, total](const Arrays& arrays, Index sum_depth, const std::stop_token&) {
      const Array& result = arrays[output];
      const auto actual =
          visit_type(result.type(), [&]<class R>(R) -> long double { return *result.data<R>(); });
      Comparison comparison;
      comparison.add(0, actual, total.expected(),
                     total.tolerance(SumTolerance(type, sum_depth, input_is_noise())));
      return comparison.verdict("the reference", "result");
    };
  });
}

// The prefixes are worked out again for each check: keeping them would take more memory than the problem.
Checker ScanProblem::make_checker(const Arrays& /*inputs*/, const std::stop_token& /*stop*/) const {
  return [this](const Arrays& arrays, Index sum_depth, const std::stop_token& stop) {
    return visit_type(type, [&]<class T>(T) {
      const SumTolerance sum_tolerance(type, sum_depth, input_is_noise());
      const T* values = arrays[input].data<T>();
      const T* actual = arrays[output].data<T>();
      Running<T> prefix(*this);
      Comparison comparison;
      for (Index i = 0; i < count; ++i) {
        check_for_stop(i, stop);
        if (inclusive) prefix.add(values[i]);
        comparison.add(i, actual[i], prefix.expected(), prefix.tolerance(sum_tolerance));
        if (!inclusive) prefix.add(values[i]);
      }
      return comparison.verdict("the reference");
    });
  };
}

}  // namespace gx::primitives
