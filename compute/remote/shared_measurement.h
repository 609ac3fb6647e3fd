#pragma once

#include "compute/remote/linked_engine.h"

namespace gx::remote {

/// Joins two machines' halves of a Measure into one, whose points come from each in turn.
Stepper shared_measurement(const std::array<Stepper, 2>& halves, const Measure& whole);

}  // namespace gx::remote
