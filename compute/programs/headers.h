#pragma once

#include "compute/programs/program.h"

namespace gx {

/// With the headers that its text now includes, as they now are beside the file at `path`. Throws InputError.
Program with_headers(Program program, const std::string& path);

/// One file's text, without its headers. Throws InputError.
std::string read_source(const std::string& path);

}  // namespace gx
