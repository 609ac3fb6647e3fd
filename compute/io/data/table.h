// From cells to numbers, which get their hash later, with their final shape.
// Each function throws InputError, naming the line and the cell.
#pragma once

#include <set>

#include "compute/io/text/reader.h"

namespace gx {

/// The part of a table that holds its numbers.
struct Body {
  Index first = 0;
  Index end = 0;
  std::set<std::size_t> columns_left_out;
};

/// Leaves out what a saved table may have around its numbers: titles, a header, a size line, row labels and
/// a footer. Throws InputError where one of those could as well be data.
Body find_body(const Cells& cells, bool is_list, Reader& reader);
/// Rows by columns: i64 if all are whole, so that no digit is lost, else f64.
Data read_numbers(const Cells& cells, const Body& body, Reader& reader);
/// A file's numbers, in any of the text formats, without what stands around them.
Data read_saved_numbers(std::string text, bool is_list, Reader& reader);
Data read_typed_numbers(const std::string& text, bool is_list, Reader& reader);

}  // namespace gx
