// The C++ that we add to a user's file, so that a child process can call its solve().
#pragma once

#include "compute/core/contract.h"

namespace gx {

/// The compiler says this if solve() does not take the call.
constexpr const char* other_signature = "solve takes other arguments";

/// It goes after the user's text.
std::string caller_text(const Call& call, Backend backend);
/// What the host compiles of an OpenCL file, with each line where it was.
std::string host_side_of(const std::string& text, const Call& call);

}  // namespace gx
