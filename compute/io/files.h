#pragma once

#include <string>

namespace gx {

/// A file's bytes; "-" is standard input. Throws InputError with the system's reason.
std::string read_file(const std::string& path);

/// Text as editors and spreadsheets save it, made plain: no byte-order mark, no UTF-16, lines ending in '\n'.
/// Throws InputError for bytes that are not text.
std::string decode_text(const std::string& bytes);

}  // namespace gx
