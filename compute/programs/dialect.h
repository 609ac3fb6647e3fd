// nvcc forgives a few spellings that clang does not.
#pragma once

#include <string>

namespace gx {

/// The same program, with each line where it was.
std::string respelt_for_clang(std::string_view source);

/// nvcc skips the constructors of __shared__ variables, where clang refuses them. Only its messages tell
/// which have one.
bool refuses_constructors(const std::string& messages);
std::string without_shared_constructors(std::string_view source);

}  // namespace gx
