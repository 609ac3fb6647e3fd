#pragma once

namespace gx {

/// Sixteen bytes, the most that a thread can load or store in one instruction.
template <class T>
struct alignas(16) Vector {
  static constexpr int length = 16 / sizeof(T);
  T items[length];
};

}  // namespace gx
