// Where an option table's rows lie, and what stands above them.
#pragma once

#include <map>

#include "compute/io/text/reader.h"

namespace gx::options {

struct TableHead {
  Row header;
  /// The row above it, which may say where the calls are.
  Row above;
  /// The rows of options, and the first of them.
  Index first = 0;
  Index end = 0;
  std::vector<Row> sample;
  /// What the lines above the header state, as in "Last: 2764.31": the spot, and the date in days.
  std::map<std::string, double> stated;
};

/// Throws InputError if there is no header, or no row under it.
TableHead find_head(const Cells& cells, Reader& reader);

/// Without a currency sign.
std::string bare_amount(const std::string& cell);

}  // namespace gx::options
