// A pointer into shared or local memory carries its variable in its high bits. So an index that runs off one
// variable never lands in the next, as it would on a GPU, and can be blamed on the right one.
#pragma once

#include "compute/simulator/memory/region.h"

namespace gx::sim {

struct SharedAddress {
  static constexpr Address tag = Address{1} << 61;
  static constexpr Address middle = Address{1} << 39;

  static bool is(Address address) { return address >> 61 == 1; }
  static Address of(std::uint32_t object) { return tag | Address{object} << 40 | middle; }
  static std::uint32_t object(Address address) { return (address - tag) >> 40; }
};

struct LocalAddress {
  static constexpr Address tag = Address{1} << 62;
  static constexpr Address middle = Address{1} << 27;
  /// A frame starts on a multiple of 16 below this.
  static constexpr std::int64_t most_bytes = 1 << 20;

  static bool is(Address address) { return address >> 62 == 1; }
  static Address of(std::uint32_t frame, std::uint32_t object) {
    return tag | Address{frame / 16} << 46 | Address{object} << 28 | middle;
  }
  static std::uint32_t frame(Address address) { return 16 * (address >> 46 & 0xFFFF); }
  static std::uint32_t object(Address address) { return address >> 28 & 0x3FFFF; }
  static std::int64_t offset(Address address) {
    return static_cast<std::int64_t>(address % (2 * middle) - middle);
  }
};

struct FunctionAddress {
  static constexpr Address tag = Address{1} << 60;

  static Address of(std::size_t number) { return tag + 16 * number; }
  static std::size_t number(Address address) { return (address - tag) / 16; }
};

}  // namespace gx::sim
