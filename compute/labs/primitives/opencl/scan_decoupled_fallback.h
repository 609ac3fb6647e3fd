#pragma once

#include "compute/core/kernel.h"

namespace gx::primitives {

/// The rung `decoupled-fallback`, but with the last tile for the first work-group. That is the worst order in
/// which a device could start them, so a test can be sure that tiles go missing.
Kernel backwards_decoupled_fallback();

}  // namespace gx::primitives
