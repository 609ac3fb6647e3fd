#pragma once

#include "compute/programs/program.h"

namespace gx {

/// The compiler's errors, each on a line of the user's. If they come of something that the simulator lacks,
/// there is one finding, which names that.
std::vector<Finding> compile_findings(const Program& program, const std::string& messages);
/// The same without asking what the simulator lacks, and from nvcc's or an OpenCL driver's messages too.
std::vector<Finding> compile_errors(const Program& program, const std::string& messages);

}  // namespace gx
