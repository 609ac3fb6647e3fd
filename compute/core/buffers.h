#pragma once

#include <deque>
#include <vector>

#include "compute/core/guarded_buffer.h"
#include "compute/core/problem.h"

namespace gx {

/// The memory of the current run. Allocations are kept for as long as their sizes fit the next.
class Buffers {
 public:
  /// The buffer that the problem declared in this place.
  [[nodiscard]] const Buffer& operator[](std::size_t index) const { return declared_.at(index).buffer(); }
  /// Working memory for a kernel, valid until the run ends. It holds arbitrary bytes.
  const Buffer& scratch(Index bytes);

  // The rest is the runner's.

  void allocate(Device& device, const std::vector<BufferSpec>& specs);
  /// This and `download` return the milliseconds that they took.
  double upload(const Arrays& inputs);
  /// Fills outputs and scratch with NaN or junk, so that an element left unwritten fails the check.
  /// An updated buffer gets its input back instead.
  void poison(const Arrays& inputs);
  /// Into the places that `arrays` has for the outputs.
  double download(Arrays& arrays);
  /// What a kernel changed that was not its to change: an input, or memory round a buffer. Empty if nothing.
  std::string damage(const Arrays& inputs, const std::stop_token& stop);
  void flush_cache();
  void release();
  [[nodiscard]] Index scratch_bytes() const;

 private:
  void drop_unused_scratch();
  [[nodiscard]] double copying_ms(const std::function<void(std::size_t)>& copy) const;

  Device* device_ = nullptr;
  std::vector<BufferSpec> specs_;
  std::vector<GuardedBuffer> declared_;
  std::deque<GuardedBuffer> scratch_;  // a deque, so that references to its elements survive growth
  std::size_t scratch_used_ = 0;
  Buffer cache_flusher_;
};

/// Throws Unsupported, before anything is allocated, if the device or the host cannot hold the problem.
void require_capacity(const Problem& problem, const DeviceInfo& device, Index free_bytes);

}  // namespace gx
