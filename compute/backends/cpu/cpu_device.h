#pragma once

#include "compute/core/kernel.h"

// Builds a function once for each vector width, and picks among them when the program starts.
// That is too early for ThreadSanitizer.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define GX_VECTOR_CLONES [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define GX_VECTOR_CLONES
#endif

namespace gx {

/// The host's cores. It has buffers of its own, so that its runs take the same path as a GPU's.
class CpuDevice : public Device {
 public:
  CpuDevice();

  Buffer allocate(Index bytes) override;
  void upload(const Buffer& target, const void* source, Index bytes) override;
  void download(void* target, const Buffer& source, Index bytes) override;
  void fill(const Buffer& target, std::uint8_t byte) override;
  double time(const std::function<void()>& enqueue) override;
};

}  // namespace gx
