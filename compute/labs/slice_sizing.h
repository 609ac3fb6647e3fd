#pragma once

#include "compute/core/machine.h"

namespace gx {

/// Times the device's arithmetic in a float type, and shrinks its slices to what it does in a tenth of a
/// second. Only the first call does anything, so every kernel on the device is cut by the same measure.
void size_slices(Machine& machine, Device& device, ElementType type);
/// The same for each type that a problem needs, if the device is a GPU. A CPU has no watchdog.
void size_slices_for(const Problem& problem, Machine& machine, Device& device);

}  // namespace gx
