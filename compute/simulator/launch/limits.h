// The launches that no GPU of today can make.
#pragma once

#include <optional>

#include "compute/simulator/machine/shape.h"

namespace gx::sim {

constexpr Sizes largest_block{1024, 1024, 64};
constexpr Sizes largest_grid{2147483647, 65535, 65535};
constexpr std::uint64_t most_block_threads = 1024;
constexpr std::int64_t usual_shared_bytes = 48 << 10;

struct KernelLimits {
  std::int64_t static_shared_bytes = 0;
  /// From __launch_bounds__.
  std::optional<std::int64_t> most_threads;
  /// From cudaFuncSetAttribute.
  std::optional<std::int64_t> most_dynamic_shared_bytes;

  [[nodiscard]] std::int64_t dynamic_room() const {
    return most_dynamic_shared_bytes.value_or(usual_shared_bytes - static_shared_bytes);
  }
};

/// Each goes on from the kernel's name, and is empty if all is well.
std::string fault_in_sizes(const Shape& shape);
std::string fault_in_resources(const Shape& shape, const KernelLimits& limits);

}  // namespace gx::sim
