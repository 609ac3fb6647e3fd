#pragma once

#include <string>

namespace gx {

/// A file's bytes; "-" is standard input. Throws InputError with the system's reason.
std::string read_file(const std::string& path);

/// Text as editors and spreadsheets save it, in UTF-8, UTF-16 or Windows-1252, made plain: UTF-8 with no
/// byte-order mark, and lines that end in '\n'. Throws InputError for bytes that are not text.
std::string decode_text(const std::string& bytes);

}  // namespace gx
