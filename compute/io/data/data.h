#pragma once

#include <string>

#include "compute/io/text/reader.h"

namespace gx {

/// A list, matrix, table or hex string, typed in, pasted, or read from "@FILE". A file that has not changed
/// is parsed once, for as long as its data is in use. Throws InputError, naming the file and the place in it,
/// and the parameter that can mend it.
Data parse_data(const ParameterSpec& spec, const std::string& text, Reader reader = {});

/// What stands before the path if the text names a file: "@", or "file:" for raw bytes. Otherwise nothing.
std::string file_mark(const ParameterSpec& spec, const std::string& text);

/// Whether the text names a file or is a paste, so that it is read as programs save it.
bool is_saved(const std::string& text);

}  // namespace gx
