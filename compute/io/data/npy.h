// NumPy's .npy format: a magic string, a version, a Python dictionary, then the raw elements.
#pragma once

#include <string>
#include <string_view>

#include "compute/core/array.h"

namespace gx {

/// One or two dimensions, in C or Fortran order and either byte order. Throws InputError.
Array parse_npy(std::string_view bytes);
/// What goes before the array's own bytes.
std::string npy_header(const Array& array);

}  // namespace gx
