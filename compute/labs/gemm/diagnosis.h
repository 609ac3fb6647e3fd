#pragma once

#include "compute/labs/gemm/problem.h"

namespace gx::gemm {

/// What a call computes, worked out from its arguments alone.
struct Diagnosis {
  /// Whether it gives the product that was meant, whatever the values.
  bool right = false;
  /// "This is B · A."
  std::string headline;
  std::string reason;

  [[nodiscard]] std::string text() const { return reason.empty() ? headline : headline + " " + reason; }
};

Diagnosis diagnose(const GemmProblem& problem);

/// "A" or "Aᵀ", if reading A's memory as `read` gives one of those. Otherwise nothing.
std::string name_as(const Matrix& read, const Operand& operand);

}  // namespace gx::gemm
