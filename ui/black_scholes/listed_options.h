// What the views of black-scholes and implied-vol share.
#pragma once

#include "compute/black_scholes/implied_problem.h"
#include "compute/black_scholes/options_problem.h"
#include "compute/core/result.h"

namespace gx::ui {

/// Null for black-scholes.
inline const black_scholes::ImpliedProblem* as_implied(const Result& result) {
  return dynamic_cast<const black_scholes::ImpliedProblem*>(result.setup.problem.get());
}

inline const black_scholes::OptionList& options_of(const Result& result) {
  return as_implied(result) != nullptr ? as_implied(result)->options
                                       : result.problem<black_scholes::OptionsProblem>().options;
}

}  // namespace gx::ui
