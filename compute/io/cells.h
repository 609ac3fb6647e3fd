#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/core/parameters.h"

namespace gx {

/// Text cut into rows and cells, without its blank lines and "# comments".
struct Cells {
  std::vector<Row> rows;
  /// The last comment before the rows, which is where NumPy puts a header.
  std::optional<Row> heading_comment;
  char delimiter = ',';
};

/// Whether a spreadsheet would work the text out, once any apostrophes before it are gone.
bool looks_like_formula(std::string_view cell);

/// As people type values: commas or spaces between numbers, semicolons or line ends between rows,
/// and optional brackets, as in the printouts of NumPy and MATLAB.
Cells split_typed(std::string_view text);
/// As programs save them: tabs, semicolons, commas or spaces between cells, which may be in quotes.
Cells split_saved(std::string_view text);

}  // namespace gx
