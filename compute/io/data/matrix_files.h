// Text formats whose header states the matrix's size and type. Each function throws InputError, with the
// line.
#pragma once

#include <optional>

#include "compute/io/text/reader.h"

namespace gx {

/// Dense or sparse, and general, symmetric or skew-symmetric. Nothing for other text.
std::optional<Data> read_matrix_market(const std::string& text, Reader& reader);
/// One variable from Octave's `save`: a scalar, a range or a matrix. Nothing for other text.
std::optional<Data> read_octave(const std::string& text, Reader& reader);

}  // namespace gx
