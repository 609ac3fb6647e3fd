// One element after another: integers exactly, and floats in higher precision.
#include <limits>
#include <tuple>

#include "compute/core/errors.h"
#include "compute/labs/primitives/problem.h"

namespace gx::primitives {
namespace {

/// The operator applied to the elements so far, and how far from it a kernel may be.
template <class T>
class Running {
 public:
  Running(const CombineProblem& problem, Index first)
      : operation_(problem.operation), noise_(problem.input_is_noise()), first_(first) {
    using Limits = std::numeric_limits<T>;
    if (operation_ == Operation::product) value_ = 1;
    if (operation_ == Operation::min) value_ = whole ? Limits::max() : Limits::infinity();
    if (operation_ == Operation::max) value_ = whole ? Limits::lowest() : -Limits::infinity();
    if (problem.initial) add(static_cast<T>(*problem.initial));
  }

  void add(T element) {
    if (operation_ == Operation::sum) {
      add_term(element);
    } else if (operation_ == Operation::product) {
      multiply(element);
    } else if (count_ == 0 || (!std::isnan(value_) && beats_value(element))) {
      value_ = element;
      winner_ = first_ + count_;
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
  Index first_;
  Wide value_ = 0;
  Wide lost_ = 0;
  Terms terms_;
  Index count_ = 0;
  Index winner_ = -1;
};

/// Walks the input in chunks, on all cores. One serial pass finds the state at the start of each
/// chunk, and is all that is kept: every exact prefix would take more memory than the problem.
template <class T>
class Reference {
 public:
  Reference(const CombineProblem& problem, const Array& values, const std::stop_token& stop)
      : problem_(&problem), values_(values) {
    if (problem.scope != Scope::device) {
      chunk_ = divide_up(chunk_, problem.segment()) * problem.segment();  // so each chunk starts afresh
      return;
    }
    Running<T> running(problem, 0);
    for (Index begin = 0; begin < problem.count; begin += chunk_) {
      throw_if_stopped(stop);
      starts_.push_back(running);
      for (Index i = begin; i < std::min(problem.count, begin + chunk_); ++i)
        running.add(values.data<T>()[i]);
    }
    starts_.push_back(running);
  }

  /// Calls visit(comparison, output index, its exact state) for every output.
  template <class Visit>
  [[nodiscard]] Comparison walk(const std::stop_token& stop, const Visit& visit) const {
    if (!problem_->is_scan && problem_->scope == Scope::device) {
      Comparison comparison;
      visit(comparison, 0, starts_.back());
      return comparison;
    }
    return compare_in_chunks(
        problem_->count, chunk_, stop, [&](Comparison& comparison, Index begin, Index end) {
          const Index segment = problem_->segment();
          for (Index first = begin; first < end; first += segment) {
            Running<T> running = starts_.empty() ? Running<T>(*problem_, first) : starts_[begin / chunk_];
            add_all(running, first, std::min(end, first + segment),
                    [&](Index i) { visit(comparison, i, running); });
            if (!problem_->is_scan) visit(comparison, first / segment, running);
          }
        });
  }

 private:
  template <class Visit>
  void add_all(Running<T>& running, Index begin, Index end, const Visit& visit_prefix) const {
    for (Index i = begin; i < end; ++i) {
      if (problem_->is_scan && !problem_->inclusive) visit_prefix(i);
      running.add(values_.data<T>()[i]);
      if (problem_->inclusive) visit_prefix(i);
    }
  }

  const CombineProblem* problem_;
  Array values_;
  Index chunk_ = 1 << 16;
  std::vector<Running<T>> starts_;
};

}  // namespace

Checker CombineProblem::make_checker(const Arrays& inputs, const std::stop_token& stop) const {
  return visit_type(type, [&]<class T>(T) -> Checker {
    return [this, reference = Reference<T>(*this, inputs[input], stop)](
               const Arrays& arrays, Allowance allowance, const std::stop_token& stop) {
      const Index terms = segment() + (initial ? 1 : 0);
      const SumTolerance sum_tolerance(type, std::min(allowance.sum_depth, terms), input_is_noise());
      const Array& actual = arrays[output];
      const auto compare = [&](Comparison& comparison, Index i, const Running<T>& exact) {
        if (operation == Operation::argmax)
          return comparison.add(i, actual.data<Index>()[i], exact.expected());
        comparison.add(i, actual.data<T>()[i], exact.expected(), exact.tolerance(sum_tolerance));
      };
      return reference.walk(stop, compare).verdict("the reference");
    };
  });
}

std::optional<Array> CombineProblem::drift(const Arrays& arrays, const std::stop_token& stop) const {
  if (!is_float(type) || (operation != Operation::sum && operation != Operation::product))
    return std::nullopt;
  return visit_float(type, [&]<class T>(T) {
    Array errors(type, {output_count()});
    const auto subtract = [&](Comparison&, Index i, const Running<T>& exact) {
      errors.writable<T>()[i] = static_cast<T>(arrays[output].data<T>()[i] - exact.expected());
    };
    std::ignore = Reference<T>(*this, arrays[input], stop).walk(stop, subtract);
    return errors;
  });
}

}  // namespace gx::primitives
