// The CSV files that the program writes: RFC 4180, with a decimal point in every locale.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/core/problem.h"

namespace gx {

/// Takes a file's bytes piece by piece, so that a large one is never held whole.
using Sink = std::function<void(std::string_view)>;

/// Text that a spreadsheet would run as a formula gets an apostrophe in front, which our reader takes off.
std::string csv_line(const std::vector<std::string>& cells);

/// A list as one column and a matrix as rows, with no header, so that either reads back as data.
/// A sheet has its header.
void write_output_csv(const OutputValue& value, const Sink& sink);

std::string hex_text(const std::uint8_t* bytes, Index count);

}  // namespace gx
