#include "compute/core/identity.h"

#include <algorithm>
#include <array>

namespace gx {
namespace {

constexpr std::array names{"cuda", "opencl", "cpu", "sim"};
constexpr std::array titles{"CUDA", "OpenCL", "CPU", "simulated CUDA"};

}  // namespace

std::string name_of(Backend backend) {
  return backend == Backend::other ? "" : names.at(static_cast<std::size_t>(backend));
}

std::string title_of(Backend backend) {
  return backend == Backend::other ? "" : titles.at(static_cast<std::size_t>(backend));
}

DeviceId::DeviceId(std::string text)
    : text_(std::move(text)),
      backend_(
          static_cast<Backend>(std::ranges::find(names, text_.substr(0, text_.find(':'))) - names.begin())) {}

}  // namespace gx
