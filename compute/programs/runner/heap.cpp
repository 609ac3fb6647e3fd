#include "compute/programs/runner/heap.h"

#include <map>
#include <mutex>
#include <utility>

void* libc_malloc(std::size_t bytes) asm("__libc_malloc");
void* libc_calloc(std::size_t count, std::size_t bytes) asm("__libc_calloc");
void* libc_realloc(void* block, std::size_t bytes) asm("__libc_realloc");
void libc_free(void* block) asm("__libc_free");

namespace {

using Blocks = std::map<const char*, std::size_t>;

std::mutex mutex;
thread_local bool is_inside = false;
/// Never destroyed, since blocks are freed up to the very end.
Blocks* all_blocks = nullptr;

/// The map's own blocks are left out.
template <class Work>
void with_blocks(const Work& work) {
  if (std::exchange(is_inside, true)) return;
  const std::scoped_lock lock(mutex);
  if (all_blocks == nullptr) all_blocks = new Blocks;
  work(*all_blocks);
  is_inside = false;
}

void* noted(void* block, std::size_t bytes) {
  if (block != nullptr) with_blocks([&](Blocks& blocks) { blocks[static_cast<char*>(block)] = bytes; });
  return block;
}

void* forgotten(void* block) {
  if (block != nullptr) with_blocks([&](Blocks& blocks) { blocks.erase(static_cast<char*>(block)); });
  return block;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved
extern "C" {
void* malloc(std::size_t bytes) noexcept { return noted(libc_malloc(bytes), bytes); }
void* calloc(std::size_t count, std::size_t bytes) noexcept {
  return noted(libc_calloc(count, bytes), count * bytes);
}
void* realloc(void* block, std::size_t bytes) noexcept {
  return noted(libc_realloc(forgotten(block), bytes), bytes);
}
void free(void* block) noexcept { libc_free(forgotten(block)); }
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

std::optional<std::size_t> gx::room_in_heap(const void* pointer) {
  std::optional<std::size_t> room;
  with_blocks([&](const Blocks& blocks) {
    const auto* place = static_cast<const char*>(pointer);
    const auto after = blocks.upper_bound(place);
    if (after == blocks.begin()) return;
    const auto& [start, bytes] = *std::prev(after);
    if (place <= start + bytes) room = start + bytes - place;
  });
  return room;
}
