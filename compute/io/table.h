#pragma once

#include <string>
#include <vector>

#include "compute/core/parameters.h"
#include "compute/io/cells.h"

namespace gx {

// Numbers come back as rows by columns: i64 if all are whole, so that no digit is lost, else f64.
// Each function throws InputError, naming the line and the cell.

/// Every cell must be a number.
Array to_matrix(const Cells& cells);
/// Drops what a saved file may have around its numbers: titles, a header and an index column.
Cells without_labels(Cells cells);
/// A wanted column is its names with bars between them, its own first: "volatility|sigma".
std::vector<std::string> own_names(const std::vector<std::string>& wanted);
/// Those of the `wanted` columns that the header names, in any order or case. Others are ignored.
Data to_table(const Cells& cells, const std::vector<std::string>& wanted);

}  // namespace gx
