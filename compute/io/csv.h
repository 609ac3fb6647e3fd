// The CSV files that the program writes: RFC 4180, with a decimal point in every locale.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/core/result.h"

namespace gx {

/// Takes a file's bytes piece by piece, so that a large one is never held whole.
using Sink = std::function<void(std::string_view)>;

/// One header, then a row for each record. docs/command-line.md lists the columns.
std::string timing_csv(const std::vector<Record>& records);

/// A list as one column and a matrix as rows, with no header, so that either reads back as data.
/// A sheet has its header.
void write_output_csv(const OutputValue& value, const Sink& sink);

std::string hex_text(const std::uint8_t* bytes, Index count);

}  // namespace gx
