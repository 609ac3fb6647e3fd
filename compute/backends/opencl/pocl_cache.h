// PoCL compiles through files in a cache folder, and its compiler ends the whole program if a write fails.
#pragma once

namespace gx {

constexpr const char* pocl_platform = "Portable Computing Language";

/// Throws DeviceError unless that folder has room for a kernel's files.
void require_room_in_pocl_cache();

}  // namespace gx
