#pragma once

#include <stop_token>

#include "compute/core/device.h"

namespace gx {

/// Device memory between two zones of known bytes, which show a write just outside it.
class GuardedBuffer {
 public:
  /// `number` chooses the zones' byte, so that a copy from one buffer's zone to another's shows too.
  GuardedBuffer(Device& device, Index bytes, std::size_t number);
  /// With no zones.
  explicit GuardedBuffer(Buffer plain) : whole_(std::move(plain)) {}

  [[nodiscard]] const Buffer& buffer() const { return zone_ > 0 ? inner_ : whole_; }

  /// Where its zones were written, as in "4 bytes after the end", or nothing. They are whole again
  /// afterwards.
  std::string mend_zones(Device& device) const;
  /// The place of the first byte that differs from `expected`, if any does.
  [[nodiscard]] std::optional<Index> first_change(Device& device, const Array& expected,
                                                  const std::stop_token& stop) const;

 private:
  /// Each zone as a part of the whole: where that starts, how many bytes at its start are not the zone's, and
  /// its length.
  struct Zone {
    Index offset = 0;
    Index skip = 0;
    Index bytes = 0;
  };
  [[nodiscard]] std::array<Zone, 2> zones() const;

  Index zone_ = 0;
  std::uint8_t byte_ = 0;
  Buffer whole_;
  Buffer inner_;
};

}  // namespace gx
