// The name, idea and limits of each kernel that several back ends have.
#pragma once

#include "compute/core/kernel.h"

namespace gx::options {

/// `source` is the rung's main file.
KernelInfo pricing_rung(const char* name, const char* idea, const char* source);
KernelInfo polynomial_rung(const char* source);
KernelInfo intrinsics_rung(const char* source);
KernelInfo shared_density_rung();
KernelInfo grid_rung(const char* idea);
KernelInfo newton_rung();

}  // namespace gx::options
