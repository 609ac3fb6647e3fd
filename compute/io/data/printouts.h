// Matrices as MATLAB, Octave and R print them on the screen.
#pragma once

#include <optional>

#include "compute/io/text/reader.h"

namespace gx {

/// Joins a wide matrix's blocks of columns, and applies a common factor. Nothing for other text.
/// Throws InputError.
std::optional<Cells> split_printout(std::string_view text, Reader& reader);

}  // namespace gx
