#pragma once

#include <vector>

#include "compute/core/machine.h"

namespace gx {

/// CUDA, OpenCL and the CPU, in order of preference.
Backends standard_backends();

}  // namespace gx
