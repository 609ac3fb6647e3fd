// Values as people type them, and as NumPy, PyTorch, MATLAB and C put them in brackets.
#pragma once

#include <optional>

#include "compute/io/text/reader.h"

namespace gx {

/// Commas or spaces between cells, and semicolons or line ends between rows. Throws InputError.
Cells split_typed(std::string_view text, Reader& reader);
/// The same in brackets or braces, with whatever a printout or a declaration has around them. Nothing for
/// other text. A list may run over several lines.
std::optional<Cells> split_bracketed(std::string_view text, bool is_list, Reader& reader);
/// Whether a file starts as "1 2 3; 4 5 6" does, so that its semicolons end rows.
bool has_typed_rows(std::string_view text);

}  // namespace gx
