// The forms of text that hold numbers, other than a plain saved table. Each function throws InputError, and
// one that returns an optional gives nothing for text of another form.
#pragma once

#include <optional>

#include "compute/io/text/reader.h"

namespace gx {

/// Dense or sparse, and general, symmetric or skew-symmetric.
std::optional<Data> read_matrix_market(const std::string& text, Reader& reader);
/// One variable from Octave's `save`: a scalar, a range or a matrix.
std::optional<Data> read_octave(const std::string& text, Reader& reader);
/// As MATLAB, Octave and R print a matrix. Joins its blocks of columns, and applies a common factor.
std::optional<Cells> split_printout(std::string_view text, Reader& reader);
/// As people type: commas or spaces between cells, and semicolons or line ends between rows.
Cells split_typed(std::string_view text, Reader& reader);
/// The same in the brackets or braces of NumPy, PyTorch, MATLAB or C, with whatever a printout or a
/// declaration has around them. A list may run over several lines.
std::optional<Cells> split_bracketed(std::string_view text, bool is_list, Reader& reader);
/// Whether a file starts as "1 2 3; 4 5 6" does, so that its semicolons end rows.
bool has_typed_rows(std::string_view text);

}  // namespace gx
