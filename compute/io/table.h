#pragma once

#include <string>
#include <vector>

#include "compute/core/parameters.h"
#include "compute/io/cells.h"

namespace gx {

// Numbers come back as rows by columns: i64 if all are whole, so that no digit is lost, else f64.
// Each function throws InputError, naming the line and the cell.

/// Every cell must be a number.
Array to_matrix(Cells cells);
/// Drops what a saved file may have around its numbers: titles, a header and an index column.
Cells without_labels(Cells cells);
std::vector<std::string> own_names(const std::vector<ColumnSpec>& wanted);
/// Those of the `wanted` columns that the header names, in any order or case. Others are kept only as text.
Data to_table(const Cells& cells, const std::vector<ColumnSpec>& wanted);

}  // namespace gx
