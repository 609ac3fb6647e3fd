// Files for a user to start from.
#pragma once

#include "compute/core/contract.h"
#include "compute/core/experiment.h"

namespace gx {

/// Throws InputError if users cannot write kernels for it.
const Contract& contract_of(const Experiment& experiment);

/// A textbook rung with a solve() for this problem, or with no rung, a kernel that has yet to be filled in.
/// Throws Unsupported.
std::string starter_text(const Setup& setup, Backend backend, const KernelInfo* rung);

/// The words by which a starter names its experiment.
std::string starter_mark(const Experiment& experiment);

}  // namespace gx
