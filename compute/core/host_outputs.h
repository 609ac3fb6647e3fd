// Where a run's outputs go on the host.
#pragma once

#include "compute/core/buffers.h"

namespace gx {

/// Puts fresh arrays in the places of the outputs, and fills them. Returns the time of the copies alone.
double download_outputs(Buffers& buffers, const std::vector<BufferSpec>& specs, Arrays& arrays);
/// The same from the CPU's buffers, which lose their contents, so that a large output is never held twice.
double move_outputs(const Buffers& buffers, const std::vector<BufferSpec>& specs, Arrays& arrays);

}  // namespace gx
