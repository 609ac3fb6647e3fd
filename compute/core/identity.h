// Which back end, device and kernel. Text becomes one of these where it enters the program.
#pragma once

#include <cstdint>
#include <string>

namespace gx {

/// `sim` runs CUDA on the simulator. `other` is that of a timing from another program.
enum class Backend : std::uint8_t { cuda, opencl, cpu, sim, other };

/// "cuda"
std::string name_of(Backend backend);
/// "CUDA"
std::string title_of(Backend backend);

/// "cuda:0", "opencl:1" or "cpu". A request may also name a back end alone, for its best device, or nothing,
/// for the best of all. With "remote:" in front, it is the connected machine's.
class DeviceId {
 public:
  DeviceId() = default;
  DeviceId(std::string text);
  DeviceId(const char* text) : DeviceId(std::string(text)) {}
  DeviceId(Backend backend) : DeviceId(name_of(backend)) {}
  DeviceId(Backend backend, int number) : DeviceId(name_of(backend) + ":" + std::to_string(number)) {}

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] Backend backend() const { return backend_; }
  [[nodiscard]] bool is_remote() const;
  [[nodiscard]] DeviceId as_remote() const;
  /// What its own machine calls it.
  [[nodiscard]] DeviceId as_local() const;

  auto operator<=>(const DeviceId&) const = default;

 private:
  std::string text_;
  Backend backend_ = Backend::other;
};

struct KernelId {
  std::string experiment;
  Backend backend = Backend::other;
  std::string name;
  /// Differs once its source does. Zero for a kernel that is known only from a timing file.
  std::size_t source_hash = 0;

  auto operator<=>(const KernelId&) const = default;
};

}  // namespace gx

#ifndef __CUDACC__  // nvcc cannot read fmt 9
#include <fmt/core.h>

template <>
struct fmt::formatter<gx::DeviceId> : formatter<string_view> {
  auto format(const gx::DeviceId& id, auto& context) const {
    return formatter<string_view>::format(id.text(), context);
  }
};
#endif
