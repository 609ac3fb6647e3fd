#pragma once

#include <string>

#include "compute/core/array.h"

namespace gx {

constexpr Index longest_text = Index{1} << 28;

constexpr std::string_view npy_magic = "\x93NUMPY";
inline bool is_npy(std::string_view bytes) { return bytes.starts_with(npy_magic); }

/// A file's bytes; "-" is standard input. Only a .npy file may pass `longest`. Throws InputError with the
/// reason.
std::string read_file(const std::string& path, Index longest = longest_text);

/// Differs once the file has changed. Empty where that cannot be told, as of a pipe.
std::string file_stamp(const std::string& path);

/// Text as editors and spreadsheets save it, in UTF-8, UTF-16 or Windows-1252, made plain: UTF-8 with no
/// byte-order mark, and lines that end in '\n'. Throws InputError for bytes that are not text.
std::string decode_text(const std::string& bytes);

}  // namespace gx
