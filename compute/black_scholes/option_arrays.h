#pragma once

#include "compute/black_scholes/options_problem.h"
#include "compute/core/buffers.h"

namespace gx::black_scholes {

/// A problem's buffers as pointers: an array for each input, so that neighbouring options load together.
template <class real>
struct OptionArrays {
  OptionArrays(const OptionsProblem& problem, const Buffers& buffers)
      : spots(buffers[spot].as<real>()),
        strikes(buffers[strike].as<real>()),
        times(buffers[years].as<real>()),
        rates(buffers[rate].as<real>()),
        dividends(buffers[dividend].as<real>()),
        volatilities(buffers[volatility].as<real>()),
        calls(buffers[OptionsProblem::calls].as<real>()),
        puts(buffers[OptionsProblem::puts].as<real>()),
        count(problem.count),
        shared_dividend(problem.shared_dividend) {}

  const real* spots;
  const real* strikes;
  const real* times;
  const real* rates;
  const real* dividends;
  const real* volatilities;
  real* calls;
  real* puts;
  Index count;
  bool shared_dividend;
};

}  // namespace gx::black_scholes
