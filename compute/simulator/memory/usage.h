// The bytes that a launch or a copy read and wrote.
#pragma once

#include "compute/simulator/memory/region.h"

namespace gx::sim {

class Ranges {
 public:
  void add(Address begin, std::int64_t bytes) {
    if (!ranges_.empty() && absorb(ranges_.back(), {begin, begin + bytes})) return;
    ranges_.emplace_back(begin, begin + bytes);
    if (ranges_.size() > 2 * tidy_size_ + 1000) tidy();
  }

  /// Sorts and joins them.
  void tidy() {
    std::ranges::sort(ranges_);
    tidy_size_ = 0;
    for (const Range& range : ranges_) {
      if (tidy_size_ == 0 || !absorb(ranges_[tidy_size_ - 1], range)) ranges_[tidy_size_++] = range;
    }
    ranges_.resize(tidy_size_);
  }

  /// The first address in both, which must be tidy.
  [[nodiscard]] std::optional<Address> overlap(const Ranges& other) const {
    for (auto a = ranges_.begin(), b = other.ranges_.begin();
         a != ranges_.end() && b != other.ranges_.end();) {
      if (a->first < b->second && b->first < a->second) return std::max(a->first, b->first);
      ++(a->second < b->second ? a : b);
    }
    return std::nullopt;
  }

 private:
  using Range = std::pair<Address, Address>;

  static bool absorb(Range& into, const Range& next) {
    if (next.first < into.first || next.first > into.second) return false;
    into.second = std::max(into.second, next.second);
    return true;
  }

  std::vector<Range> ranges_;
  std::size_t tidy_size_ = 0;
};

struct Usage {
  Ranges read;
  Ranges written;
};

}  // namespace gx::sim
