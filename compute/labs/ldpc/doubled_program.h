#pragma once

#include <cstdint>

#include "compute/labs/ldpc/schedule.h"

namespace gx::ldpc {

/// What the doubled encoder does for one code.
struct DoubledProgram {
  explicit DoubledProgram(const Code& code);

  DoubledCode shape{};
  /// Few enough for the 32 KiB of local memory that OpenCL promises.
  int blocks_per_group = 0;
  /// Sums, in the order that they are wanted: the message's part of the four core rows, the first parity
  /// column's part of three of them, and then each column that is sent. A sum is the place where it ends, and
  /// then its terms. A term says where in shared memory a rotated column starts: its word's first byte << 5 |
  /// bit.
  struct Sums {
    std::uint32_t words[416];  // NOLINT(modernize-avoid-c-arrays): a kernel takes it as an argument
  } sums{};
};

}  // namespace gx::ldpc
