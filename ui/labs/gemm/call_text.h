// The call that ran, as each library spells it, with a reason for each argument.
#pragma once

#include <QString>

#include "compute/labs/gemm/problem.h"

namespace gx::ui {

enum class Api : std::uint8_t { cublas, clblast, cblas };

struct Argument {
  /// BLAS's name for it.
  QString name;
  /// In any library's terms: "T", "4" or "B".
  QString value;
  QString code;
  QString reason;
  /// Whether a mistake or an edit has changed it.
  bool altered = false;
};

struct CallText {
  /// Up to the arguments that all three libraries share, and after them.
  QString opening;
  std::vector<Argument> arguments;
  QString closing;
};

CallText call_text(const gemm::GemmProblem& problem, Api api);

}  // namespace gx::ui
