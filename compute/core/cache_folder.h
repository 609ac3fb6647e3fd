#pragma once

#include <cstdlib>
#include <filesystem>

namespace gx {

/// The user's, for what the program can make again. It may not exist, or be writable.
inline std::filesystem::path cache_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache != '\0') return std::filesystem::path(cache) / "gpu-explorer";
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home == nullptr ? "/nonexistent" : home) / ".cache" / "gpu-explorer";
}

}  // namespace gx
