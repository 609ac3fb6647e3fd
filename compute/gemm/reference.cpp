// The product in double precision, straight from its definition and the matrices as written.
#include <fmt/format.h>

#include "compute/core/text.h"
#include "compute/gemm/problem.h"

namespace gx::gemm {
namespace {

constexpr double affordable_terms = 0x1p28;

struct ExactSum {
  double value = 0;
  Terms terms;

  void add(double term) {
    value += term;
    terms.add(term);
    terms.peak = std::max(terms.peak, std::abs(value));
  }
};

struct Entry {
  Index offset = 0;
  ExactSum sum;
};

struct Reference {
  std::vector<Entry> entries;
  /// If `entries` is a sample: C · signs, by row. A wrong entry anywhere changes its row's sum.
  std::vector<double> signs;
  std::vector<ExactSum> row_sums;
};

Index affordable_entries(const GemmProblem& problem) {
  const auto affordable = static_cast<Index>(affordable_terms / static_cast<double>(problem.a.columns));
  return problem.c.size() <= std::min<Index>(affordable, 1 << 22) ? problem.c.size()
                                                                  : std::min<Index>(affordable / 8, 1 << 14);
}

std::vector<Entry> exact_entries(const GemmProblem& problem, const float* a, const float* b,
                                 const std::stop_token& stop) {
  const Index count = affordable_entries(problem);
  const Index share = problem.c.size() / count;  // each entry is drawn from its own stretch of C
  const Random random(problem.seed, 2);
  std::vector<Entry> entries(count);
  for_each_chunk(count, 256, stop, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      const Index place = i * share + static_cast<Index>(random.bits(i) % share);
      const Index row = place / problem.c.columns;
      const Index column = place % problem.c.columns;
      Entry entry{.offset = problem.c.offset(row, column)};
      for (Index k = 0; k < problem.a.columns; ++k) {
        entry.sum.add(double{a[problem.a.offset(row, k)]} * b[problem.b.offset(k, column)]);
      }
      entries[i] = entry;
    }
  });
  return entries;
}

// Freivalds' check: (A · B) · signs equals A · (B · signs), which takes no matrix product.
void add_row_sums(Reference& reference, const GemmProblem& problem, const float* a, const float* b,
                  const std::stop_token& stop) {
  const Random random(problem.seed, 3);
  for (Index j = 0; j < problem.b.columns; ++j) reference.signs.push_back(random.unit(j) < 0.5 ? -1 : 1);

  std::vector<ExactSum> b_sums(problem.b.rows);
  for_each_chunk(problem.b.rows, 16, stop, [&](Index begin, Index end) {
    for (Index k = begin; k < end; ++k) {
      for (Index j = 0; j < problem.b.columns; ++j)
        b_sums[k].add(b[problem.b.offset(k, j)] * reference.signs[j]);
    }
  });
  reference.row_sums.resize(problem.a.rows);
  for_each_chunk(problem.a.rows, 16, stop, [&](Index begin, Index end) {
    for (Index row = begin; row < end; ++row) {
      ExactSum& sum = reference.row_sums[row];
      for (Index k = 0; k < problem.a.columns; ++k) {
        const double factor = a[problem.a.offset(row, k)];
        sum.value += factor * b_sums[k].value;
        sum.terms.absolute_sum += std::abs(factor) * b_sums[k].terms.absolute_sum;
        sum.terms.square_sum += factor * factor * b_sums[k].terms.square_sum;
      }
      sum.terms.peak = std::abs(sum.value);
    }
  });
}

Comparison compare_row_sums(const Reference& reference, const Matrix& matrix, const float* c,
                            const SumTolerance& tolerance, const std::stop_token& stop) {
  return compare_in_chunks(std::ssize(reference.row_sums), 16, stop,
                           [&](Comparison& comparison, Index begin, Index end) {
                             for (Index row = begin; row < end; ++row) {
                               double sum = 0;
                               for (Index j = 0; j < matrix.columns; ++j)
                                 sum += c[matrix.offset(row, j)] * reference.signs[j];
                               const ExactSum& exact = reference.row_sums[row];
                               // Infinities of both signs give NaN or not, depending on the order, so they
                               // count as one.
                               if (!std::isfinite(sum) && !std::isfinite(exact.value)) sum = exact.value;
                               comparison.add(row, sum, exact.value, tolerance(exact.terms));
                             }
                           });
}

}  // namespace

Index GemmProblem::reference_bytes() const {
  return static_cast<Index>(sizeof(Entry)) * (affordable_entries(*this) + a.rows + b.rows);
}

Checker GemmProblem::make_checker(const Arrays& inputs, const std::stop_token& stop) const {
  const auto* a_values = inputs[slot_a].data<float>();
  const auto* b_values = inputs[slot_b].data<float>();
  Reference reference{.entries = exact_entries(*this, a_values, b_values, stop)};
  const bool sampled = std::ssize(reference.entries) < c.size();
  if (sampled) add_row_sums(reference, *this, a_values, b_values, stop);

  return [this, sampled, reference = std::move(reference)](const Arrays& arrays, Index sum_depth,
                                                           const std::stop_token& stop) {
    const SumTolerance tolerance(ElementType::f32, sum_depth, !given_a && !given_b && is_noise(distribution));
    const auto* values = arrays[slot_c].data<float>();
    Comparison entries;
    for (const Entry& entry : reference.entries) {
      entries.add(entry.offset, values[entry.offset], in_range_of<float>(entry.sum.value),
                  tolerance(entry.sum.terms));
    }
    if (!sampled) return entries.verdict("the reference", "C at offset");

    const std::string method = fmt::format("{} sampled entries and a random sum of every row",
                                           format_count(static_cast<double>(reference.entries.size())));
    const Verdict rows =
        compare_row_sums(reference, c, values, tolerance, stop).verdict(method, "the signed sum of row");
    return rows.passed ? entries.verdict(method, "C at offset") : rows;
  };
}

}  // namespace gx::gemm
