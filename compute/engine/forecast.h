// What smaller versions of a problem tell of it: which size would fit, and how long it would take.
#pragma once

#include "compute/core/runner.h"

namespace gx {

/// Each has half the sizes of the one before. A problem on given data has none.
std::vector<Setup> smaller_setups(const Setup& setup);

/// "n=2^28 would fit", or nothing if no smaller size is known to.
std::string what_would_fit(const Setup& setup, Device& device);

/// Throws TooLong if trials of smaller sizes suggest that the run would pass the options' patience.
void require_short(const Setup& setup, Device& device, const Kernel& kernel, const RunOptions& options);

/// The largest of a problem's bytes, flops and items.
double work_of(const Setup& setup);

}  // namespace gx
