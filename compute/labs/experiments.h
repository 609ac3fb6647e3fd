#pragma once

#include <vector>

#include "compute/core/experiment.h"

namespace gx {

/// Every lab's experiments, in the order that the window lists them.
const std::vector<Experiment>& all_experiments();

}  // namespace gx
