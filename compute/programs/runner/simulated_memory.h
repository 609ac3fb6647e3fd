// The simulator as the device that a user's solve runs on. Our own copies are not the user's, and so go
// unchecked.
#pragma once

#include <cstring>

#include "compute/core/device.h"
#include "compute/core/errors.h"
#include "compute/simulator/runtime/runtime.h"

namespace gx {

class SimulatedMemory : public Device {
 public:
  SimulatedMemory() : Device({}) {}

  Buffer allocate(Index bytes) override {
    const sim::Region* region = sim::Runtime::instance().memory.allocate(sim::Region::Kind::device, bytes);
    if (region == nullptr)
      throw DeviceError("the simulator has no room for the buffers; choose a smaller size");
    return {sim::pointer_to(region->address), bytes, [](void*) {}};
  }
  void upload(const Buffer& target, const void* source, Index bytes) override {
    with_region(target, [&](sim::Region& region, Index offset) {
      std::memcpy(region.data + offset, source, bytes);
      region.written.insert(offset, bytes);
    });
  }
  void download(void* target, const Buffer& source, Index bytes) override {
    with_region(source,
                [&](sim::Region& region, Index offset) { std::memcpy(target, region.data + offset, bytes); });
  }
  /// With poison, which no kernel should read.
  void fill(const Buffer& target, std::uint8_t byte) override {
    with_region(target, [&](sim::Region& region, Index /*offset*/) { region.forget(byte); });
  }
  double time(const std::function<void()>& enqueue) override { return enqueue(), 0; }

 private:
  /// It does nothing if the user's code has freed the buffer.
  static void with_region(const Buffer& buffer, const std::function<void(sim::Region&, Index offset)>& work) {
    const sim::Address address = sim::address_of(buffer.as());
    sim::Region* region = sim::Runtime::instance().memory.near(address);
    if (region != nullptr && !region->freed && region->holds(address, buffer.bytes()))
      work(*region, static_cast<Index>(address - region->address));
  }
};

}  // namespace gx
