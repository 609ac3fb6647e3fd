#include "compute/core/host_memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <limits>
#include <new>

namespace gx {
namespace {

constexpr std::align_val_t page{4096};
constexpr Index piece = Index{1} << 22;

Index free_in_machine() {
  std::ifstream meminfo("/proc/meminfo");
  std::string field;
  for (Index kibibytes = 0; meminfo >> field >> kibibytes;) {
    if (field == "MemAvailable:") return kibibytes * 1024;
    meminfo.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  return total_host_memory();
}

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

// A container or `ulimit -v` may allow less than the machine has.
Index available_host_memory() {
  Index mapped_pages = 0;
  Index resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  Index room = free_in_machine();
  const auto allow = [&](Index limit, Index pages_used) {
    room = std::clamp<Index>(limit - pages_used * sysconf(_SC_PAGESIZE), 0, room);
  };
  for (const char* file : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (Index limit = 0; std::ifstream(file) >> limit) allow(limit, resident_pages);
  }
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    allow(static_cast<Index>(limit.rlim_cur), mapped_pages);
  return room;
}

}  // namespace gx
