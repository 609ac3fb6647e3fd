// An insertion sort: each key moves back past those that belong after it. It never passes an equal one,
// so the sort is stable. Each `segment` keys are sorted on their own; for one sort of everything,
// segment = keys.size().
#pragma once

#include <functional>
#include <utility>
#include <vector>

namespace gx::primitives::plain {

template <class Key, class GoesBefore = std::less<Key>>
std::vector<Key> sort(std::vector<Key> keys, std::size_t segment, GoesBefore goes_before = {}) {
  for (std::size_t next = 0; next < keys.size(); ++next) {
    const std::size_t first = next - next % segment;
    for (std::size_t i = next; i > first && goes_before(keys[i], keys[i - 1]); --i)
      std::swap(keys[i], keys[i - 1]);
  }
  return keys;
}

}  // namespace gx::primitives::plain
