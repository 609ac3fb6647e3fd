#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compute/core/data.h"
#include "compute/core/identity.h"
#include "compute/core/simulation.h"

namespace gx {

struct DeviceInfo {
  DeviceId id;
  std::string name;
  std::string driver;
  bool is_gpu = false;
  bool has_doubles = true;
  /// Its memory is the host's, as on a CPU or an integrated GPU.
  bool shares_host_memory = false;
  int compute_units = 0;
  /// The most threads that a block or work-group may have.
  Index largest_group = 1024;
  /// CUDA's, as in 90 for Hopper. Other back ends have none.
  int compute_capability = 0;
  Index memory_bytes = 0;
  Index largest_buffer_bytes = 0;
  /// Writing this much leaves nothing else in the last cache.
  Index cache_flush_bytes = 0;
  /// What else its driver says of it, ready to show.
  NamedTexts properties;

  [[nodiscard]] Backend backend() const { return id.backend(); }
  /// It gives counts and findings, and no times.
  [[nodiscard]] bool is_simulated() const { return backend() == Backend::sim; }
  /// "NVIDIA H200 (CUDA)"
  [[nodiscard]] std::string title() const {
    const std::string kind = (id.is_remote() ? "remote " : "") + title_of(backend());
    return name + " (" + (backend() == Backend::other ? id.text() : kind) + ")";
  }
};

/// What one launched function takes of a compute unit, as far as the API says.
struct Footprint {
  std::string function;
  Index group_size = 0;
  /// For each thread.
  std::optional<Index> registers;
  Index private_bytes = 0;
  /// For each group.
  Index shared_bytes = 0;
  /// The share of a unit's threads that can be resident at once.
  std::optional<double> occupancy;

  bool operator==(const Footprint&) const = default;
};

/// Device memory, freed with this object. The handle is a pointer, or OpenCL's cl_mem.
class Buffer {
 public:
  Buffer() = default;
  Buffer(void* handle, Index bytes, void (*release)(void*)) : handle_(handle, release), bytes_(bytes) {}

  template <class T = void>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(handle_.get());
  }
  [[nodiscard]] Index bytes() const { return bytes_; }

 private:
  std::unique_ptr<void, void (*)(void*)> handle_{nullptr, nullptr};
  Index bytes_ = 0;
};

/// What the runner needs of a back end. One thread makes, uses and destroys a device.
/// A failed call throws DeviceError.
class Device {
 public:
  explicit Device(DeviceInfo info) : info_(std::move(info)) {}
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  [[nodiscard]] const DeviceInfo& info() const { return info_; }
  /// An agent names its devices as the other end does, so that records and messages need no translating.
  void mark_as_remote() { info_.id = info_.id.as_remote(); }

  /// Comes before each run. The first call makes the context, so merely listing devices is cheap.
  virtual void activate() {}
  /// What can still be allocated, as far as the API tells.
  virtual Index free_bytes() { return info_.memory_bytes; }
  virtual Buffer allocate(Index bytes) = 0;
  /// Some of a buffer, which must outlive it. `offset` is a multiple of 4,096.
  virtual Buffer part(const Buffer& whole, Index offset, Index bytes) {
    return {whole.as<std::byte>() + offset, bytes, [](void*) {}};
  }
  /// Both copies are complete when they return.
  virtual void upload(const Buffer& target, const void* source, Index bytes) = 0;
  virtual void download(void* target, const Buffer& source, Index bytes) = 0;
  virtual void fill(const Buffer& target, std::uint8_t byte) = 0;
  virtual void synchronize() {}
  /// Milliseconds, by the device's own clock, that the work queued by `enqueue` took.
  virtual double time(const std::function<void()>& enqueue) = 0;
  /// Queues work that does nothing for about that long, so that the host can queue more behind it.
  virtual void stall(double /*milliseconds*/) {}
  /// The present speed of its clock, as a share of the highest, if it can tell.
  virtual std::optional<double> clock_share() { return std::nullopt; }
  /// The functions that `enqueue` launches, each once. They may or may not run.
  virtual std::vector<Footprint> inspect(const std::function<void()>& /*enqueue*/) { return {}; }
  /// Takes the place of `time` on a simulated device.
  virtual Simulation simulate(const std::function<void()>& /*enqueue*/, const Onlooker& /*onlooker*/) {
    return {};
  }
  /// From now on its work, and its clock, follow whatever a user's code queues.
  virtual void follow_users_code() {}
  /// For a device in another process: the time so far that went on reaching it, and not on its work.
  [[nodiscard]] virtual double link_ms() const { return 0; }

  /// The flops of a float type that one launch may take. A slow GPU gets less once it has been timed.
  [[nodiscard]] double slice_work(ElementType type = ElementType::f32) const {
    return has_sized_slices(type) ? slice_work_.at(type) : info_.is_gpu ? 0x1p40 : 0x1p35;
  }
  [[nodiscard]] bool has_sized_slices(ElementType type) const { return slice_work_.contains(type); }
  void set_slice_work(ElementType type, double flops) { slice_work_[type] = flops; }

 private:
  DeviceInfo info_;
  std::map<ElementType, double> slice_work_;
};

}  // namespace gx
