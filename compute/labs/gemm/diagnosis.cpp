#include "compute/labs/gemm/diagnosis.h"

#include <fmt/format.h>

namespace gx::gemm {
namespace {

/// Whether the two put every element at the same offset.
bool same(const Matrix& x, const Matrix& y) {
  return x.rows == y.rows && x.columns == y.columns && (x.rows == 1 || x.row_stride() == y.row_stride()) &&
         (x.columns == 1 || x.column_stride() == y.column_stride());
}

/// How `used` misses the lines of `operand`, or nothing if it does not.
std::string misuse(const Matrix& used, const Operand& operand, bool writes) {
  if (!name_as(used, operand).empty()) return {};
  const std::string line = line_name(operand.layout);
  const char* verb = writes ? "writes" : "reads";
  if (used.ld != operand.ld && used.lines() > 1) {
    return fmt::format("it steps by {} through {}, whose {}s lie {} apart", used.ld, operand.name, line,
                       operand.ld);
  }
  if (used.line_length() > operand.line_length())
    return fmt::format("it {} past the end of each {} of {}", verb, line, operand.name);
  const Matrix part = used.transposed(used.layout != operand.layout);
  return fmt::format("it {} only a {}×{} corner of {}", verb, part.rows, part.columns, operand.name);
}

std::string why_harmless(const GemmProblem& problem) {
  const auto all = [&](const auto& test) { return test(problem.a) && test(problem.b) && test(problem.c); };
  if (problem.mistake == Mistake::none) return {};
  if (problem.mistake == Mistake::m_n_exchanged && problem.c.rows == problem.c.columns)
    return "A square C hides the mistake: m equals n. Any other shape would show it.";
  if (problem.mistake == Mistake::wrong_ld && problem.a.rows == problem.a.columns &&
      problem.a.ld == problem.a.rows)
    return "A square A hides the mistake: it has as many rows as columns. Any other shape would show it.";
  if (problem.mistake == Mistake::padding_ignored &&
      all([](const Matrix& each) { return each.storage() == each.size(); }))
    return "With no padding between the lines, the mistake is hidden. A sub-matrix would show it.";
  if (problem.mistake == Mistake::unswapped &&
      all([](const Matrix& each) { return each.layout == Layout::column; }))
    return "Column-major matrices need no swap, so here it is no mistake.";
  if (problem.route == Route::transpose_first)
    return "The library gets column-major copies, for which this is no mistake.";
  return "Either this shape hides the mistake, or an edited argument undoes it.";
}

/// With scaling, C is more than the product.
std::string naming(const GemmProblem& problem, const std::string& product) {
  return (problem.alpha == 1 && problem.beta == 0 ? "This is " : "The product in this is ") + product + ".";
}

Diagnosis misplaced(const Matrix& placed, const GemmProblem& problem) {
  const Operand& c = problem.c;
  std::string reason = fmt::format("The call leaves C {}-major, but it is read as {}-major.",
                                   line_name(placed.layout), line_name(c.layout));
  if (same(placed, c.transposed())) {
    const std::string turned =
        problem.beta == 0 && problem.alpha == 1
            ? "Cᵀ"
            : fmt::format("({} · {})ᵀ", problem.a.factor_name(), problem.b.factor_name());
    return {false, naming(problem, turned), reason + " A square shape hides it: even the diagonal is right."};
  }
  if (placed.layout == c.layout) reason = "The order is right.";
  reason += fmt::format(" It writes {}s {} apart, and {}s are read {} apart.", line_name(placed.layout),
                        placed.ld, line_name(c.layout), c.ld);
  return {false,
          problem.beta == 0 ? "These are the right numbers in the wrong places."
                            : "The right products land in the wrong places.",
          reason};
}

}  // namespace

std::string name_as(const Matrix& read, const Operand& operand) {
  if (same(read, operand)) return operand.name;
  return same(read, operand.transposed()) ? operand.name + "ᵀ" : "";
}

Diagnosis diagnose(const GemmProblem& problem) {
  const BlasCall& call = problem.call;
  const Operand& c = problem.c;
  // The call's view of each buffer, turned round if it computes Bᵀ · Aᵀ.
  const Matrix a = call.swapped ? call.second().transposed() : call.first();
  const Matrix b = call.swapped ? call.first().transposed() : call.second();
  const Matrix placed = call.result().transposed(call.swapped);
  const bool right_factors = same(a, problem.a.factor()) && same(b, problem.b.factor());
  if (!problem.is_altered() || (right_factors && same(placed, c)))
    return {true, "The call gives the right result.", why_harmless(problem)};
  if (right_factors) return misplaced(placed, problem);

  std::vector<std::string> faults{misuse(a, problem.a, false), misuse(b, problem.b, false),
                                  misuse(placed, c, true)};
  std::erase(faults, std::string());
  if (!faults.empty()) {
    if (!name_as(a, problem.a).empty() && !name_as(b, problem.b).empty())
      faults.push_back(fmt::format("it multiplies {} by {}", name_as(a, problem.a), name_as(b, problem.b)));
    return {false, "This is no product of A and B.",
            fmt::format("The call is legal, but {}.", fmt::join(faults, "; "))};
  }
  const std::string product =
      same(placed, c) ? name_as(a, problem.a) + " · " + name_as(b, problem.b)
                      : name_as(b.transposed(), problem.b) + " · " + name_as(a.transposed(), problem.a);
  return {false, naming(problem, product),
          fmt::format(
              "It should be {} · {}. A square shape hides the error from BLAS, since every size still fits.",
              problem.a.factor_name(), problem.b.factor_name())};
}

}  // namespace gx::gemm
