// The cases that `verify` runs for reduce, scan and sort.
#pragma once

#include <vector>

#include "compute/core/parameters.h"

namespace gx::primitives {

std::vector<Settings> reduce_cases();
std::vector<Settings> scan_cases();
std::vector<Settings> sort_cases();

}  // namespace gx::primitives
