// Messages and payloads. Hex comes back as a list of digits. Bits keep their rows, in a column named "bit".
#pragma once

#include "compute/io/text/reader.h"

namespace gx {

/// Hex digits, bits, or bytes in decimal. Throws InputError.
Data read_digits(const std::string& text, bool saved, Reader& reader);
/// From a .npy file: bits, or else bytes.
Data digits_of_array(const Array& numbers, Reader& reader);
Data digits_of_bytes(std::string_view bytes, Reader& reader);

}  // namespace gx
