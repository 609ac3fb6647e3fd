// A histogram, one value after another. A bin has its left edge and not its right one, so there is one
// edge more than there are bins. A value outside them all, or a NaN, is in no bin.
#pragma once

#include <vector>

namespace gx::primitives::plain {

template <class T, class Count = unsigned>
std::vector<Count> histogram(const std::vector<T>& input, const std::vector<T>& edges) {
  std::vector<Count> counts(edges.size() - 1);
  for (const T value : input) {
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
      if (edges[bin] <= value && value < edges[bin + 1]) ++counts[bin];
    }
  }
  return counts;
}

}  // namespace gx::primitives::plain
