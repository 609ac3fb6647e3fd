#include "compute/simulator/memory/device_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <utility>

namespace gx::sim {
namespace {

/// A multiple of every system's page, and of the 256 bytes that allocations start on.
constexpr std::int64_t page = 1 << 16;

std::int64_t whole_pages(std::int64_t bytes) { return (bytes + page - 1) / page * page; }

void* map_at(Address address, std::size_t bytes, int protection) {
  return mmap(pointer_to(address), bytes, protection,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address == 0 ? 0 : MAP_FIXED), -1, 0);
}

}  // namespace

DeviceMemory::DeviceMemory() {
  void* start = map_at(0, reserved_bytes, PROT_NONE);
  if (start == MAP_FAILED) throw std::bad_alloc();
  next_ = base_ = address_of(start);
}

DeviceMemory::~DeviceMemory() { munmap(pointer_to(base_), reserved_bytes); }

/// Addresses go round, so that a freed one is used again as late as can be.
std::optional<Address> DeviceMemory::find_room(std::int64_t bytes, std::int64_t gap) {
  for (int laps = 0; laps < 2;) {
    const Address start = whole_pages(next_ + gap);
    const Address end = start + bytes + gap;
    if (!is_reserved(end)) {
      next_ = base_;
      ++laps;
      continue;
    }
    auto in_the_way = regions_.lower_bound(next_);
    while (in_the_way != regions_.end() && in_the_way->first < end && in_the_way->second.freed)
      in_the_way = regions_.erase(in_the_way);
    if (in_the_way == regions_.end() || in_the_way->first >= end) {
      next_ = end;
      return start;
    }
    next_ = in_the_way->first + in_the_way->second.bytes + gap;
  }
  return std::nullopt;
}

Region* DeviceMemory::allocate(Region::Kind kind, std::uint64_t bytes, const Place& place) try {
  if (std::cmp_greater(bytes, capacity - used_)) return nullptr;
  Region region{.kind = kind, .bytes = static_cast<std::int64_t>(bytes), .allocated = place};
  // Wide gaps keep a wrong index from landing in another allocation. Threads may make very many small ones.
  const auto start = find_room(region.bytes, kind == Region::Kind::heap ? page : margin + region.bytes);
  if (!start) return nullptr;
  region.address = *start;
  if (region.host_can_use()) {
    if (map_at(*start, whole_pages(region.bytes + 1), PROT_READ | PROT_WRITE) == MAP_FAILED) return nullptr;
    region.data = static_cast<std::byte*>(pointer_to(*start));
  } else {
    region.make_storage();
  }
  // The host's writes are not seen, and variables start as zero.
  region.written.reset(region.bytes, kind != Region::Kind::device && kind != Region::Kind::heap);
  used_ += region.bytes;
  return &(regions_[*start] = std::move(region));
} catch (const std::bad_alloc&) {
  return nullptr;
}

Region& DeviceMemory::adopt(Region::Kind kind, void* start, std::int64_t bytes) {
  Region& region =
      regions_[address_of(start)] = {kind, address_of(start), bytes, static_cast<std::byte*>(start)};
  region.written.reset(bytes, true);
  return region;
}

void DeviceMemory::release(Region& region, const Place& place) {
  if (!is_reserved(region.address)) {
    regions_.erase(region.address);
    return;
  }
  if (region.host_can_use()) map_at(region.address, whole_pages(region.bytes + 1), PROT_NONE);
  used_ -= region.bytes;
  region.freed = place;
  region.storage.reset();
  region.data = nullptr;
  region.written = {};
}

void DeviceMemory::release_all(const Place& place) {
  for (auto& [address, region] : regions_) {
    if (is_reserved(address) && !region.freed && region.name.empty()) release(region, place);
  }
}

Region* DeviceMemory::near(Address address) {
  const auto after = regions_.upper_bound(address);
  Region* nearest = nullptr;
  Address least = is_reserved(address) ? margin : 1;  // next to the host's memory there is more of it
  if (after != regions_.begin()) {
    Region& before = std::prev(after)->second;
    const Address end = before.address + before.bytes;
    if (address < end) return &before;
    if (address - end + 1 < least) nearest = &before, least = address - end + 1;
  }
  return after != regions_.end() && after->first - address < least ? &after->second : nearest;
}

bool is_host_memory(Address address) {
  unsigned char resident = 0;
  return mincore(pointer_to(address - address % getpagesize()), 1, &resident) == 0;
}

}  // namespace gx::sim
