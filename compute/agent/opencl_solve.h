#pragma once

#include <filesystem>

#include "compute/core/device.h"

namespace gx {

/// Builds the device's side of a user's file, whose kernels `launch` then starts. Throws DoesNotCompile.
void load_opencl(Device& device, const std::filesystem::path& source);

}  // namespace gx
