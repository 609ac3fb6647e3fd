#pragma once

#include <string>

#include "compute/core/parameters.h"

namespace gx {

/// A list, matrix, table or hex string, typed in or read from "@FILE".
/// Throws InputError, naming the parameter, the file and the place in it.
Data parse_data(const ParameterSpec& spec, const std::string& text);

}  // namespace gx
