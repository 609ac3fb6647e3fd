#include "compute/core/identity.h"

#include <algorithm>
#include <array>

namespace gx {
namespace {

constexpr std::array names{"cuda", "opencl", "cpu", "sim"};
constexpr std::array titles{"CUDA", "OpenCL", "CPU", "simulated CUDA"};
constexpr std::string_view remote = "remote:";

}  // namespace

std::string name_of(Backend backend) {
  return backend == Backend::other ? "" : names.at(static_cast<std::size_t>(backend));
}

std::string title_of(Backend backend) {
  return backend == Backend::other ? "" : titles.at(static_cast<std::size_t>(backend));
}

DeviceId::DeviceId(std::string text) : text_(text == "remote" ? std::string(remote) : std::move(text)) {
  const std::string local = text_.substr(is_remote() ? remote.size() : 0);
  backend_ = static_cast<Backend>(std::ranges::find(names, local.substr(0, local.find(':'))) - names.begin());
}

bool DeviceId::is_remote() const { return text_.starts_with(remote); }

DeviceId DeviceId::as_remote() const { return std::string(remote) + as_local().text(); }

DeviceId DeviceId::as_local() const { return text_.substr(is_remote() ? remote.size() : 0); }

}  // namespace gx
