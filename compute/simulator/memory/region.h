// One allocation, one variable on the device, or one block's copy of a shared variable.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "compute/core/simulation.h"
#include "compute/simulator/ptx/source_names.h"

namespace gx::sim {

using Address = std::uint64_t;

/// A bit for each byte.
class ByteSet {
 public:
  void reset(std::int64_t bytes, bool all) { bits_.assign((bytes + 63) / 64, all ? ~std::uint64_t{0} : 0); }

  void insert(std::int64_t offset, std::int64_t bytes) {
    for (const std::int64_t end = offset + bytes; offset < end; offset += 64 - offset % 64)
      bits_[offset / 64] |= piece(offset, end);
  }
  void erase(std::int64_t offset) { bits_[offset / 64] &= ~piece(offset, offset + 1); }

  [[nodiscard]] bool has_any(std::int64_t offset, std::int64_t bytes) const {
    for (const std::int64_t end = offset + bytes; offset < end; offset += 64 - offset % 64) {
      if ((bits_[offset / 64] & piece(offset, end)) != 0) return true;
    }
    return false;
  }

 private:
  static std::uint64_t piece(std::int64_t from, std::int64_t end) {
    return ~std::uint64_t{0} >> (64 - std::min<std::int64_t>(64, end - from)) << from % 64;
  }

  std::vector<std::uint64_t> bits_;
};

struct Region {
  enum class Kind : std::uint8_t { device, variable, constant, heap, shared, managed, pinned, registered };

  Kind kind = Kind::device;
  Address address = 0;
  std::int64_t bytes = 0;
  std::byte* data = nullptr;
  /// Null where the host's memory serves.
  std::unique_ptr<std::byte, decltype(&std::free)> storage{nullptr, std::free};
  ByteSet written;

  /// Of a variable.
  std::string name;
  const ptx::Type* type = nullptr;
  Place allocated;
  std::optional<Place> freed;

  [[nodiscard]] std::string title() const {
    return name.empty() ? "the allocation of line " + std::to_string(allocated.line) : "`" + name + "`";
  }
  /// The line to blame beside a wrong access: where it was freed, or else allocated.
  [[nodiscard]] std::optional<Place> origin() const {
    return freed || allocated.line == 0 ? freed : allocated;
  }
  [[nodiscard]] bool host_can_use() const { return kind >= Kind::managed; }
  [[nodiscard]] bool holds(Address start, std::int64_t length) const {
    return length <= bytes && start - address <= static_cast<Address>(bytes - length);
  }

  /// Nothing counts as written. Unless `junk` is 0, it fills every byte.
  void forget(std::uint8_t junk) {
    written.reset(bytes, false);
    if (junk != 0) std::fill_n(data, bytes, std::byte{junk});
  }

  /// Zeroed, as a GPU's fresh memory mostly is. Throws std::bad_alloc.
  void make_storage() {
    storage.reset(static_cast<std::byte*>(std::calloc(std::max<std::int64_t>(bytes, 1), 1)));
    if (!storage) throw std::bad_alloc();
    data = storage.get();
  }
};

}  // namespace gx::sim
