// The counts that an exercise's goals and a lesson's facts can name.
#pragma once

#include "compute/core/array.h"
#include "compute/core/simulation.h"

namespace gx {

using Count = Index (*)(const Simulation&);

/// Throws InputError, which lists the names.
Count count_named(const std::string& name);

}  // namespace gx
