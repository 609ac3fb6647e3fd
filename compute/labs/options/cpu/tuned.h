#pragma once

#include "compute/labs/options/batch.h"

namespace gx::options {

/// The fastest rung, for the pricing job to call.
void price_on_cpu(const OptionsProblem& problem, const Batch& batch);

}  // namespace gx::options
