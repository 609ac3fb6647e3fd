// Reading the headers takes most of a small program's compiling, so those at its top are kept precompiled.
#pragma once

#include "compute/programs/tools.h"

namespace gx {

/// A folder in the user's cache with COMPILATION.pch for each. Nothing if they could not be made.
std::optional<std::filesystem::path> precompiled_headers(const std::string& source, Tools tools);

}  // namespace gx
