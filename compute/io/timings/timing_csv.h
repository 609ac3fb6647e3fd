// The timing CSV, whose columns docs/command-line.md lists.
#pragma once

#include <string>
#include <string_view>

#include "compute/core/result.h"

namespace gx {

constexpr int timing_format_version = 1;

/// One header, then a row for each record.
std::string timing_csv(const Records& records);
/// A row for each sample, after the cells that say whose it is.
std::string samples_csv(const Records& records);

/// Reads what `timing_csv` wrote, also after a spreadsheet has saved it, and marks each record with `name`.
/// Throws InputError, naming the line and the column, or TooLarge if it would take over half of the free
/// memory.
Records read_timing_csv(const std::string& bytes, const std::string& name);

}  // namespace gx
