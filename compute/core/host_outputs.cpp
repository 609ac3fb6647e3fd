#include "compute/core/host_outputs.h"

#include <sys/mman.h>

#include "compute/core/host_memory.h"
#include "compute/core/parallel.h"
#include "compute/core/timing.h"

namespace gx {
namespace {

constexpr Index page = 4096;
constexpr Index piece = Index{1} << 23;

/// So that a copy's time leaves out the page faults.
void touch_pages(std::byte* memory, Index bytes) {
  for_each_chunk(bytes, 2 * piece, {}, [&](Index begin, Index end) {
    for (Index byte = begin; byte < end; byte += page) memory[byte] = {};
  });
}

}  // namespace

double download_outputs(Buffers& buffers, const std::vector<BufferSpec>& specs, Arrays& arrays) {
  for (std::size_t i = 0; i < specs.size(); ++i) {
    if (!specs[i].is_output()) continue;
    arrays[i] = Array(specs[i].type, specs[i].shape);
    touch_pages(arrays[i].writable(), arrays[i].bytes());
  }
  return buffers.download(arrays);
}

double move_outputs(const Buffers& buffers, const std::vector<BufferSpec>& specs, Arrays& arrays) {
  double milliseconds = 0;
  for (std::size_t i = 0; i < specs.size(); ++i) {
    if (!specs[i].is_output()) continue;
    arrays[i] = Array(specs[i].type, specs[i].shape);
    for (Index done = 0; done < specs[i].bytes(); done += piece) {
      const Index bytes = std::min(piece, specs[i].bytes() - done);
      std::byte* target = arrays[i].writable() + done;
      std::byte* source = buffers[i].as<std::byte>() + done;
      touch_pages(target, bytes);
      milliseconds += host_time_ms([&] { copy_on_host(target, source, bytes); });
      if (bytes == piece) madvise(source, piece, MADV_DONTNEED);
    }
  }
  return milliseconds;
}

}  // namespace gx
