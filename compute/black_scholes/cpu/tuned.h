#pragma once

#include "compute/black_scholes/batch.h"

namespace gx::black_scholes {

/// The fastest rung, for the pricing job to call.
void price_on_cpu(const OptionsProblem& problem, const Batch& batch);

}  // namespace gx::black_scholes
