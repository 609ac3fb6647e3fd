#include "compute/backends/opencl/pocl_cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "compute/core/errors.h"

namespace gx {
namespace {

std::string cache_folder() {
  for (const auto& [variable, below] : {std::pair{"POCL_CACHE_DIR", ""},
                                        {"XDG_CACHE_HOME", "/pocl/kcache"},
                                        {"HOME", "/.cache/pocl/kcache"}}) {
    if (const char* value = std::getenv(variable); value != nullptr && *value != '\0')
      return value + std::string(below);
  }
  return "/tmp/pocl/kcache";
}

/// Zero, or the system's error. Really taking the room also finds a quota, which the free space would not
/// show.
int try_to_reserve(const std::string& folder, off_t bytes) {
  if (std::error_code error; !std::filesystem::create_directories(folder, error) && error)
    return error.value();
  std::string name = folder + "/room-XXXXXX";
  const int file = mkstemp(name.data());
  if (file < 0) return errno;
  unlink(name.c_str());
  const int error = posix_fallocate(file, 0, bytes);
  close(file);
  return error;
}

}  // namespace

void require_room_in_pocl_cache() {
  constexpr off_t room_for_a_build = 4 << 20;
  const std::string folder = cache_folder();
  const int error = try_to_reserve(folder, room_for_a_build);
  if (error != ENOSPC && error != EDQUOT && error != EFBIG) return;
  throw DeviceError(fmt::format(
      "the disk that holds PoCL's cache, {}, is full ({}); free some space, or set POCL_CACHE_DIR "
      "to another folder",
      folder, std::generic_category().message(error)));
}

}  // namespace gx
