#pragma once

#include "compute/core/result.h"

namespace gx {

/// What the plan that the result's extras name would run next. Nothing once it is done, or with no plan.
std::optional<Variation> next_variant(const Result& result);

}  // namespace gx
