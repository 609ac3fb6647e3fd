// The simulated GPU's memory. Its addresses lie in a reserved part of the host's, so no host pointer is ever
// one of them, and the host faults on those that only a kernel may use.
#pragma once

#include "compute/simulator/memory/region.h"

namespace gx::sim {

class DeviceMemory {
 public:
  static constexpr std::int64_t capacity = std::int64_t{2} << 30;
  /// An address this close to an allocation is taken to be meant for it. A GPU maps pages of this size, so
  /// it lets such an access pass.
  static constexpr std::int64_t margin = 2 << 20;

  DeviceMemory();
  DeviceMemory(const DeviceMemory&) = delete;
  DeviceMemory& operator=(const DeviceMemory&) = delete;
  ~DeviceMemory();

  /// Null if there is no room.
  Region* allocate(Region::Kind kind, std::uint64_t bytes, const Place& place = {});
  /// Lets kernels use memory of the host's, where it is.
  Region& adopt(Region::Kind kind, void* start, std::int64_t bytes);
  /// The region is remembered, so that a later use can be explained.
  void release(Region& region, const Place& place);
  /// As cudaDeviceReset does, which leaves variables be.
  void release_all(const Place& place);

  /// The region that an address is in or close to, freed or not. Null if there is none.
  [[nodiscard]] Region* near(Address address);
  [[nodiscard]] bool is_reserved(Address address) const { return address - base_ < reserved_bytes; }
  [[nodiscard]] std::int64_t used_bytes() const { return used_; }

 private:
  static constexpr Address reserved_bytes = Address{1} << 40;

  std::optional<Address> find_room(std::int64_t bytes, std::int64_t gap);

  Address base_ = 0;
  Address next_ = 0;
  std::int64_t used_ = 0;
  std::map<Address, Region> regions_;
};

/// Whether the host has memory there.
bool is_host_memory(Address address);

inline void* pointer_to(Address address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr): registers hold pointers
}
inline Address address_of(const void* pointer) { return reinterpret_cast<Address>(pointer); }

}  // namespace gx::sim
