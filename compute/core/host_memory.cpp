#include "compute/core/host_memory.h"

#include <unistd.h>

#include <cstring>
#include <fstream>
#include <limits>
#include <new>

namespace gx {
namespace {

constexpr std::align_val_t page{4096};
constexpr Index piece = Index{1} << 22;

}  // namespace

Buffer allocate_on_host(Index bytes) {
  return {::operator new(bytes, page), bytes, [](void* memory) { ::operator delete(memory, page); }};
}

void copy_on_host(void* target, const void* source, Index bytes) {
#pragma omp parallel for if (bytes > piece)
  for (Index offset = 0; offset < bytes; offset += piece) {
    std::memcpy(static_cast<std::byte*>(target) + offset, static_cast<const std::byte*>(source) + offset,
                std::min(piece, bytes - offset));
  }
}

void fill_on_host(const Buffer& target, std::uint8_t byte) {
  const Index bytes = target.bytes();
#pragma omp parallel for if (bytes > piece)
  for (Index offset = 0; offset < bytes; offset += piece) {
    // In small steps, since a large memset bypasses the caches and so would not flush them.
    auto* start = target.as<std::uint8_t>() + offset;
    for (Index done = 0; done < std::min(piece, bytes - offset); done += 1024) {
      std::memset(start + done, byte, std::min<Index>(1024, bytes - offset - done));
    }
  }
}

Index total_host_memory() { return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }

Index available_host_memory() {
  std::ifstream meminfo("/proc/meminfo");
  std::string field;
  for (Index kibibytes = 0; meminfo >> field >> kibibytes;) {
    if (field == "MemAvailable:") return kibibytes * 1024;
    meminfo.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  return total_host_memory();
}

}  // namespace gx
