#include "compute/labs/gemm/issued_call.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/text.h"

namespace gx::gemm {
namespace {

BlasCall with_mistake(const GemmProblem& problem) {
  Matrix a = problem.a;
  Matrix b = problem.b;
  Matrix c = problem.c;
  switch (problem.mistake) {
    case Mistake::none:
      return problem.right_call;
    case Mistake::unswapped:
      for (Matrix* matrix : {&a, &b, &c}) *matrix = matrix->in_layout(Layout::column);
      break;
    case Mistake::m_n_exchanged:
      std::swap(c.rows, c.columns);
      break;
    case Mistake::wrong_ld:
      a.ld = a.lines();
      break;
    case Mistake::padding_ignored:
      for (Matrix* matrix : {&a, &b, &c}) matrix->ld = matrix->line_length();
      break;
    case Mistake::c_misread:
      c = c.in_layout(opposite(c.layout));
      break;
  }
  return blas_call(a.transposed(problem.a.transpose), b.transposed(problem.b.transpose), c);
}

BlasCall with_edits(BlasCall call, Parameters& parameters) {
  const auto edit_size = [&](const char* name, Index& size) {
    if (parameters.has(name)) size = parameters.integer(name);
    parameters.set(name, size);
  };
  const auto edit_flag = [&](const char* name, bool& flag) {
    if (parameters.has(name)) flag = parameters.choice<bool>(name);
    parameters.set(name, parameters.entry(name).spec->choices.at(flag ? 1 : 0));
  };
  edit_flag("call_first", call.swapped);
  edit_flag("call_transa", call.transpose_first);
  edit_flag("call_transb", call.transpose_second);
  edit_size("call_m", call.m);
  edit_size("call_n", call.n);
  edit_size("call_k", call.k);
  edit_size("call_lda", call.lda);
  edit_size("call_ldb", call.ldb);
  edit_size("call_ldc", call.ldc);
  return call;
}

/// Why the library must not be let at `operand` as `read`, or nothing. `size` names the length of its lines.
std::string fault_in(const Matrix& read, const Operand& operand, const char* ld, const char* size) {
  if (read.ld < read.line_length()) {
    return fmt::format("BLAS would reject it, since {} must be at least {} = {}", ld, size,
                       read.line_length());
  }
  const Index reach = read.offset(read.rows - 1, read.columns - 1) + 1;
  if (reach <= operand.storage()) return {};
  return fmt::format("it would leave the buffer of {}, which has {}: {} of {} with {}={} span {}",
                     operand.name, counted(static_cast<double>(operand.storage()), "element"),
                     counted(static_cast<double>(read.lines()), "column"), read.line_length(), ld, read.ld,
                     format_count(static_cast<double>(reach)));
}

std::string fault_in(const BlasCall& call, const GemmProblem& problem) {
  const std::array faults{
      fault_in(call.first(), call.swapped ? problem.b : problem.a, "lda", call.transpose_first ? "k" : "m"),
      fault_in(call.second(), call.swapped ? problem.a : problem.b, "ldb", call.transpose_second ? "n" : "k"),
      fault_in(call.result(), problem.c, "ldc", "m")};
  // BLAS looks at every argument before it touches memory.
  const auto* rejection =
      std::ranges::find_if(faults, [](const auto& text) { return text.starts_with("BLAS"); });
  return rejection != faults.end() ? *rejection : std::ranges::max(faults, {}, &std::string::size);
}

}  // namespace

BlasCall issued_call(const GemmProblem& problem, Parameters& parameters) {
  const auto edited =
      std::ranges::find_if(call_parameters(), [&](const auto& name) { return parameters.has(name); });
  const std::string cause = edited == call_parameters().end() ? "mistake" : *edited;
  const BlasCall call = with_edits(with_mistake(problem), parameters);
  if (call == problem.right_call) return call;
  if (problem.route == Route::transpose_first)
    throw InputError("route=transpose-first takes no mistake or edited call; choose another route", cause);

  const std::string fault = fault_in(call, problem);
  if (fault.empty()) return call;
  std::vector<std::string> words;
  for (const auto& [name, value] : call_arguments(problem, call)) {
    if (name != "alpha" && name != "beta") words.push_back(name + "=" + to_text(value));
  }
  throw InputError(
      fmt::format("the call ({}) was not launched: {}{}", fmt::join(words, ", "), fault,
                  cause == "mistake" ? ". This mistake's preset has a shape that lets it run" : ""),
      cause);
}

Fields call_arguments(const GemmProblem& problem, const BlasCall& call) {
  const auto buffer = [&](const Operand& operand) {
    return operand.name + (problem.copies(operand) ? "_copy" : "");
  };
  return {{"transa", call.transpose_first ? "T" : "N"},
          {"transb", call.transpose_second ? "T" : "N"},
          {"m", call.m},
          {"n", call.n},
          {"k", call.k},
          {"alpha", problem.alpha},
          {"a", buffer(call.swapped ? problem.b : problem.a)},
          {"lda", call.lda},
          {"b", buffer(call.swapped ? problem.a : problem.b)},
          {"ldb", call.ldb},
          {"beta", problem.beta},
          {"c", buffer(problem.c)},
          {"ldc", call.ldc}};
}

const std::vector<std::string>& call_parameters() {
  static const std::vector<std::string> names{"call_transa", "call_transb", "call_m",   "call_n",  "call_k",
                                              "call_first",  "call_lda",    "call_ldb", "call_ldc"};
  return names;
}

}  // namespace gx::gemm
