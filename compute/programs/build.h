// Compiles a program for the simulator.
#pragma once

#include "compute/programs/program.h"
#include "compute/programs/tools.h"

namespace gx {

/// Leaves the sources in the tools' folder, with program.so for the host and two PTX files for the device.
/// Returns the compiler's messages if it fails.
std::optional<std::string> build_program(const Program& program, Tools tools);

}  // namespace gx
