// Work is done as soon as it is queued. Streams only keep track of what a GPU might not have done yet, so
// that a host that looks too early is caught, and does not get a right answer by luck.
#pragma once

#include <cuda_runtime_api.h>

#include <deque>

#include "compute/simulator/launch/module.h"

/// For each stream, how much of its work comes first.
using StreamClock = std::map<const CUstream_st*, std::uint64_t>;

struct CUstream_st {
  bool is_blocking = true;
  bool is_destroyed = false;
  StreamClock clock;
};

struct CUevent_st {
  bool is_timed = true;
  std::optional<StreamClock> clock;
};

namespace gx::sim {

class Streams {
 public:
  /// Memory of the host's that queued work writes.
  struct Unfinished {
    LaunchResult::Written written;
    /// "`add`" or "cudaMemcpyAsync", and its line.
    std::string writer;
    Place place;
    const CUstream_st* stream = nullptr;
    std::uint64_t number = 0;
  };

  /// A launch or a copy.
  struct Work {
    /// "`add`" or "cudaMemcpyAsync", and its line.
    std::string name;
    Place place;
    Usage usage;
    const CUstream_st* stream = nullptr;
    std::uint64_t number = 0;
  };

  [[nodiscard]] bool has_several() const { return all_.size() > 1; }
  CUstream_st& create(bool is_blocking) { return all_.emplace_back(CUstream_st{is_blocking}); }
  /// Null for a handle that is not, or is no longer, a stream.
  CUstream_st* find(cudaStream_t handle);

  /// Puts a piece of work at a stream's end.
  void enqueue(CUstream_st& stream);
  /// Follows `enqueue`. Finds work in another stream that it races with.
  std::optional<Finding> note_work(const CUstream_st& stream, Work work, DeviceMemory& memory);
  void note_write(const CUstream_st& stream, Unfinished write);
  static void join(StreamClock& clock, const StreamClock& other);
  void wait_for(const StreamClock& clock);
  void wait_for_all() { unfinished_.clear(), queued_.clear(); }

  /// While on, the host faults on the pages that unfinished work writes.
  void guard(bool on, const DeviceMemory& memory) const;
  /// Lifts the guard from an address. Returns the work that writes just there, if any, which is then
  /// forgotten.
  std::optional<Unfinished> lift_guard(Address address, const DeviceMemory& memory);

 private:
  /// The default stream is the first.
  std::deque<CUstream_st> all_{1};
  std::vector<Unfinished> unfinished_;
  std::deque<Work> queued_;
};

}  // namespace gx::sim
