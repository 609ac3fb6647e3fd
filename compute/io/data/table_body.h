#pragma once

#include "compute/io/data/table.h"

namespace gx {

/// Leaves out what a saved table may have around its numbers: titles, a header, a size line, row labels and
/// a footer. Throws InputError where one of those could as well be data.
Body find_body(const Cells& cells, bool is_list, Reader& reader);

}  // namespace gx
