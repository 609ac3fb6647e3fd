#include "compute/gemm/diagnosis.h"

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
  if (problem.mistake == Mistake::none) return {};
  if (problem.mistake == Mistake::m_n_exchanged)
    return "A square C hides the mistake: m equals n. Any other shape would show it.";
  if (problem.mistake == Mistake::wrong_ld && problem.a.rows == problem.a.columns)
    return "A square A hides the mistake: it has as many rows as columns. Any other shape would show it.";
  if (problem.mistake == Mistake::padding_ignored)
    return "With no padding between the lines, the mistake is hidden. A sub-matrix would show it.";
  if (problem.mistake == Mistake::unswapped && !problem.is_altered())
    return "Column-major matrices need no swap, so here it is no mistake.";
  return "This shape hides the mistake. Another would show it.";
}

Diagnosis misplaced(const Matrix& placed, const Operand& c) {
  const std::string reason =
      placed.layout == c.layout
          ? fmt::format("The call puts the {}s of C {} apart, but they are read {} apart.",
                        line_name(c.layout), placed.ld, c.ld)
          : fmt::format("The call leaves C {}-major, but it is read as {}-major.", line_name(placed.layout),
                        line_name(c.layout));
  if (same(placed, c.transposed()))
    return {false, "This is Cᵀ.",
            reason + " A square shape hides it well, since even the diagonal is right."};
  return {false, "These are the right numbers in the wrong places.", reason};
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
  if (right_factors) return misplaced(placed, c);

  std::vector<std::string> faults{misuse(a, problem.a, false), misuse(b, problem.b, false),
                                  misuse(placed, c, true)};
  std::erase(faults, std::string());
  if (!faults.empty()) {
    return {false, "This is no product of A and B.",
            fmt::format("The call is legal, but {}.", fmt::join(faults, "; "))};
  }
  const std::string product =
      same(placed, c) ? name_as(a, problem.a) + " · " + name_as(b, problem.b)
                      : name_as(b.transposed(), problem.b) + " · " + name_as(a.transposed(), problem.a);
  return {false, "This is " + product + ".",
          fmt::format(
              "It should be {} · {}. A square shape hides the error from BLAS, since every size still fits.",
              problem.a.factor_name(), problem.b.factor_name())};
}

}  // namespace gx::gemm
