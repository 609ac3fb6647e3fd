#include "compute/core/guarded_buffer.h"

#include <cstdlib>
#include <cstring>

#include "compute/core/errors.h"
#include "compute/core/text.h"

namespace gx {
namespace {

constexpr Index page = 4096;

Index zone_for(const DeviceInfo& device, Index bytes) {
  // To a memory checker, or the simulator, the zones are part of the buffer, so they would hide stray reads
  // from it.
  static const bool unwanted = std::getenv("GPU_EXPLORER_NO_GUARD_ZONES") != nullptr;
  return unwanted || device.is_simulated() || bytes + 2 * page > device.largest_buffer_bytes ? 0 : page;
}

}  // namespace

GuardedBuffer::GuardedBuffer(Device& device, Index bytes, std::size_t number)
    : zone_(zone_for(device.info(), bytes)),
      byte_(0xF1 + number % 14),  // as a float it is huge, so a stray read spoils the result too
      whole_(device.allocate(bytes + 2 * zone_)) {
  if (zone_ == 0) return;
  inner_ = device.part(whole_, zone_, bytes);
  for (const Zone& zone : zones())
    device.upload(device.part(whole_, zone.offset, zone.bytes), std::vector(zone.bytes, byte_).data(),
                  zone.bytes);
}

std::array<GuardedBuffer::Zone, 2> GuardedBuffer::zones() const {
  const Index end = zone_ + inner_.bytes();
  return {{{0, 0, zone_}, {end - end % page, end % page, end % page + zone_}}};
}

std::string GuardedBuffer::mend_zones(Device& device) const {
  std::string place;
  if (zone_ == 0) return place;
  for (const Zone& zone : zones()) {
    const Buffer part = device.part(whole_, zone.offset, zone.bytes);
    std::vector<std::uint8_t> bytes(zone.bytes);
    device.download(bytes.data(), part, zone.bytes);
    const auto own = std::span(bytes).subspan(zone.skip);
    const Index changed = zone_ - std::ranges::count(own, byte_);
    if (changed == 0) continue;
    place = counted(static_cast<double>(changed), "byte") +
            (zone.offset == 0 ? " before the start" : " after the end");
    std::ranges::fill(own, byte_);
    device.upload(part, bytes.data(), zone.bytes);
  }
  return place;
}

std::optional<Index> GuardedBuffer::first_change(Device& device, const Array& expected,
                                                 const std::stop_token& stop) const {
  constexpr Index piece = Index{1} << 22;
  Array read(ElementType::u8, {std::min(piece, expected.bytes())});
  for (Index done = 0; done < expected.bytes(); done += piece) {
    throw_if_stopped(stop);
    const Index bytes = std::min(piece, expected.bytes() - done);
    device.download(read.writable(), device.part(whole_, zone_ + done, bytes), bytes);
    if (std::memcmp(read.data(), expected.data() + done, bytes) != 0)
      return std::mismatch(read.data(), read.data() + bytes, expected.data() + done).second - expected.data();
  }
  return std::nullopt;
}

}  // namespace gx
