// The product in higher precision, straight from its definition.
#include <fmt/format.h>

#include "compute/core/compare_each.h"
#include "compute/core/text.h"
#include "compute/labs/gemm/problem.h"

namespace gx::gemm {
namespace {

constexpr double affordable_terms = 0x1p28;

template <class Wide>
struct ExactSum {
  Wide value = 0;
  Terms terms;

  void add(Wide term) {
    value += term;
    terms.add(static_cast<double>(term));
    terms.peak = std::max(terms.peak, static_cast<double>(std::abs(value)));
  }
  /// Adds a whole sum, times `factor`.
  void add(const ExactSum& sum, Wide factor) {
    const auto size = static_cast<double>(std::abs(factor));
    value += factor * sum.value;
    terms.absolute_sum += size * sum.terms.absolute_sum;
    terms.square_sum += size * size * sum.terms.square_sum;
  }
};

Index affordable_entries(const BlasCall& call) {
  const auto affordable = static_cast<Index>(affordable_terms / static_cast<double>(call.k));
  const Index all = call.m * call.n;
  return all <= std::min<Index>(affordable, 1 << 22) ? all : std::min({all, affordable / 8, Index{1} << 14});
}

/// Holds a sample of C's entries, or all of them, and judges a result by them.
template <class Input, class Real>
class Reference {
 public:
  Reference(const GemmProblem& problem, const Arrays& inputs, const std::stop_token& stop)
      : problem_(problem),
        alpha_(static_cast<Real>(problem.alpha)),
        beta_(static_cast<Real>(problem.beta)),
        // A right call is held against the matrices as written, so that the call itself is checked too.
        as_issued_(problem.is_altered()),
        a_(as_issued_ ? problem.call.first() : problem.a.factor()),
        b_(as_issued_ ? problem.call.second() : problem.b.factor()),
        c_(as_issued_ ? problem.call.result() : Matrix(problem.c)) {
    const auto* a = inputs[(as_issued_ ? problem.first() : problem.a).slot].data<Input>();
    const auto* b = inputs[(as_issued_ ? problem.second() : problem.b).slot].data<Input>();
    add_entries(a, b, stop);
    if (std::ssize(entries_) < c_.size()) add_row_sums(a, b, stop);
  }

  Verdict operator()(const Arrays& arrays, Allowance allowance, const std::stop_token& stop) const {
    using Rounding = SumTolerance::Rounding;
    const bool tensor_cores = problem_.precision >= Precision::tf32;
    const SumTolerance tolerance(type_of<Real>, allowance.sum_depth,
                                 !problem_.a.given && !problem_.b.given && is_noise(problem_.distribution),
                                 tensor_cores ? Rounding::towards_zero : Rounding::nearest);
    const Real* c = arrays[problem_.c.slot].template data<Real>();
    std::string method = as_issued_ ? "the call as issued" : "the reference";
    if (!row_sums_.empty()) {
      method =
          fmt::format("{} sampled entries and a random sum of every row{}",
                      format_count(static_cast<double>(entries_.size())), as_issued_ ? " of " + method : "");
    }
    Comparison entries;
    for (const auto& [offset, sum] : entries_) {
      if (is_defined(sum)) entries.add(offset, c[offset], in_range_of<Real>(sum.value), tolerance(sum.terms));
    }
    Verdict padding = compare_untouched(c, stop).verdict(method, "the padding of C at offset");
    if (!padding.passed) return padding;
    Verdict sampled = entries.verdict(method, "C at offset");
    if (!sampled.passed) return sampled;
    Verdict sums = compare_row_sums(c, tolerance, stop).verdict(method, "the signed sum of row");
    sums.wrong_cells.clear();  // its indices are rows
    return sums.passed ? sampled : sums;
  }

 private:
  using Wide = std::conditional_t<std::is_same_v<Real, double>, long double, double>;
  using Sum = ExactSum<Wide>;

  /// With alpha = 0, BLAS may or may not let a NaN in A or B through.
  [[nodiscard]] bool is_defined(const Sum& sum) const { return alpha_ != 0 || !std::isnan(sum.value); }

  [[nodiscard]] Sum scaled(const Sum& product) const {
    Sum sum{.terms = {.peak = static_cast<double>(std::abs(alpha_)) * product.terms.peak}};
    sum.add(product, alpha_);
    return sum;
  }

  void add_entries(const Input* a, const Input* b, const std::stop_token& stop) {
    entries_.resize(affordable_entries(problem_.call));
    const Index share = c_.size() / std::ssize(entries_);  // each entry is drawn from its own segment of C
    const Random random(problem_.seed, 3);
    for_each_chunk(std::ssize(entries_), 256, stop, [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) {
        const Index place = i * share + static_cast<Index>(random.bits(i) % share);
        const Index row = place / c_.columns;
        const Index column = place % c_.columns;
        Sum sum;
        for (Index k = 0; k < a_.columns; ++k)
          sum.add(Wide{a[a_.offset(row, k)]} * Wide{b[b_.offset(k, column)]});
        entries_[i] = {c_.offset(row, column), scaled(sum)};
        if (beta_ != 0) entries_[i].second.add(beta_ * problem_.initial(problem_.c, entries_[i].first));
      }
    });
  }

  // Freivalds' check: (A · B) · signs equals A · (B · signs), which takes no matrix product.
  // A wrong entry anywhere changes its row's sum.
  void add_row_sums(const Input* a, const Input* b, const std::stop_token& stop) {
    const Random random(problem_.seed, 4);
    for (Index j = 0; j < b_.columns; ++j) signs_.push_back(random.unit(j) < 0.5 ? -1 : 1);

    std::vector<Sum> b_sums(b_.rows);
    for_each_chunk(b_.rows, 16, stop, [&](Index begin, Index end) {
      for (Index k = begin; k < end; ++k) {
        for (Index j = 0; j < b_.columns; ++j) b_sums[k].add(Wide{b[b_.offset(k, j)]} * signs_[j]);
      }
    });
    row_sums_.resize(a_.rows);
    for_each_chunk(a_.rows, 16, stop, [&](Index begin, Index end) {
      for (Index row = begin; row < end; ++row) {
        Sum sum;
        for (Index k = 0; k < a_.columns; ++k) sum.add(b_sums[k], Wide{a[a_.offset(row, k)]});
        sum.terms.peak = static_cast<double>(std::abs(sum.value));
        row_sums_[row] = scaled(sum);
        for (Index j = 0; beta_ != 0 && j < c_.columns; ++j)
          row_sums_[row].add(beta_ * problem_.initial(problem_.c, c_.offset(row, j)) * signs_[j]);
      }
    });
  }

  Comparison compare_row_sums(const Real* c, const SumTolerance& tolerance,
                              const std::stop_token& stop) const {
    return compare_each(std::ssize(row_sums_), 16, stop, [&](Comparison& comparison, Index row) {
      Wide sum = 0;
      for (Index j = 0; j < c_.columns; ++j) sum += c[c_.offset(row, j)] * signs_[j];
      const Sum& exact = row_sums_[row];
      // Infinities of both signs give NaN or not, depending on the order, so they count as one.
      if (!std::isfinite(sum) && !std::isfinite(exact.value)) sum = exact.value;
      if (is_defined(exact)) comparison.add(row, sum, exact.value, tolerance(exact.terms));
    });
  }

  Comparison compare_untouched(const Real* c, const std::stop_token& stop) const {
    const Index storage = problem_.c.storage() > c_.size() ? problem_.c.storage() : 0;
    return compare_each(storage, 1 << 16, stop, [&](Comparison& comparison, Index i) {
      if (!c_.covers(i)) comparison.add(i, c[i], problem_.initial(problem_.c, i));
    });
  }

  const GemmProblem& problem_;
  Wide alpha_;
  Wide beta_;
  bool as_issued_;
  Matrix a_;
  Matrix b_;
  Matrix c_;
  /// Each with its offset.
  std::vector<std::pair<Index, Sum>> entries_;
  std::vector<Wide> signs_;
  std::vector<Sum> row_sums_;
};

}  // namespace

Index GemmProblem::reference_bytes() const {
  return static_cast<Index>(sizeof(ExactSum<long double>)) *
         (2 * affordable_entries(call) + call.m + call.n + call.k);
}

Checker GemmProblem::make_checker(const Arrays& inputs, const std::stop_token& stop) const {
  return visit_precision(precision, [&]<class Input, class Real>(Input, Real) -> Checker {
    return Reference<Input, Real>(*this, inputs, stop);
  });
}

}  // namespace gx::gemm
