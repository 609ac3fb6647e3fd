#pragma once

#include <map>
#include <string>

#include "compute/core/array.h"

namespace gx {

using Sizes = std::map<std::string, Index>;

/// Of whole numbers and sizes, with + - * / and brackets, as in C. Throws InputError.
Index evaluate(std::string_view formula, const Sizes& sizes);

}  // namespace gx
