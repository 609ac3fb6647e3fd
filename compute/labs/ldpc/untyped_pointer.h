#pragma once

namespace gx::ldpc {

/// Becomes whichever pointer a step takes.
struct UntypedPointer {
  void* address;

  template <class T>
  constexpr operator T*() const {
    return static_cast<T*>(address);
  }
};

}  // namespace gx::ldpc
