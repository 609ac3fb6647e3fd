// What the simulator saw, for a person at a terminal.
#pragma once

#include <cstdio>

#include "compute/core/simulation.h"

namespace gx::app {

/// A table for each kernel, with its launches added up, and a row for each line that costs something.
void say_counts(std::FILE* stream, const Simulation& simulation);
/// Each with its line of source, or that there is none.
void say_findings(std::FILE* stream, const Simulation& simulation);

}  // namespace gx::app
