// What the views of black-scholes and implied-vol share.
#pragma once

#include "compute/core/result.h"
#include "compute/labs/options/implied_problem.h"
#include "compute/labs/options/options_problem.h"

namespace gx::ui {

/// Null for black-scholes.
inline const options::ImpliedProblem* as_implied(const Result& result) {
  return dynamic_cast<const options::ImpliedProblem*>(result.setup.problem.get());
}

inline const options::OptionList& options_of(const Result& result) {
  return as_implied(result) != nullptr ? as_implied(result)->options
                                       : result.problem<options::OptionsProblem>().options;
}

}  // namespace gx::ui
