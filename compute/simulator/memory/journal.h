// What a launch wrote over, so that it can be run a second time from the same start.
#pragma once

#include <unordered_map>

#include "compute/simulator/memory/region.h"

namespace gx::sim {

class Journal {
 public:
  struct Entry {
    /// From the first byte written to just past the last.
    std::int64_t begin = INT64_MAX;
    std::int64_t end = 0;
    std::vector<std::vector<std::byte>> pages;

    /// Comes before a write, which never crosses a page.
    void keep(const Region& region, std::int64_t offset, int bytes) {
      begin = std::min(begin, offset);
      end = std::max(end, offset + bytes);
      if (pages.empty()) return;
      std::vector<std::byte>& page = pages[offset / page_bytes];
      const std::int64_t start = offset - offset % page_bytes;
      if (page.empty())
        page.assign(region.data + start, region.data + std::min(start + page_bytes, region.bytes));
    }
  };

  /// Otherwise it notes only where the writes were.
  explicit Journal(bool can_undo) : can_undo_(can_undo) {}

  Entry& entry(Region& region) {
    Entry& found = entries_[&region];
    if (can_undo_) found.pages.resize(region.bytes / page_bytes + 1);
    return found;
  }
  [[nodiscard]] const std::unordered_map<Region*, Entry>& entries() const { return entries_; }

  void undo() {
    for (const auto& [region, entry] : entries_) {
      for (std::size_t i = 0; i < entry.pages.size(); ++i)
        std::ranges::copy(entry.pages[i], region->data + i * page_bytes);
    }
    entries_.clear();
  }

 private:
  static constexpr std::int64_t page_bytes = 16384;

  bool can_undo_;
  std::unordered_map<Region*, Entry> entries_;
};

}  // namespace gx::sim
