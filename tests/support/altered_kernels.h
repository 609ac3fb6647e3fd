#pragma once

#include <functional>
#include <vector>

#include "compute/core/machine.h"

namespace gx::test {

enum class Moment : std::uint8_t { before, after };

/// A real kernel, made wrong: before or after each launch, `damage` changes one of its buffers on the device.
Kernel damaged(Kernel kernel, Moment moment, std::size_t buffer, std::function<void(Array&)> damage);

/// The standard back ends, with `alter` applied to each kernel.
Backends altered_backends(const std::function<Kernel(Kernel)>& alter);

void set_element(Array& array, Index index, double value);

}  // namespace gx::test
