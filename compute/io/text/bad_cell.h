#pragma once

#include <fmt/format.h>

#include "compute/core/array.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"

namespace gx {

/// `column` is a name or a number.
InputError bad_cell(Index line, const auto& column, std::string_view cell, std::string_view expectation) {
  return InputError(fmt::format("line {}, column {}: {} is not {}", line, column,
                                cell.empty() ? "an empty cell" : in_quotes(cell), expectation));
}

}  // namespace gx
