// A reduction, one element after another. Each `segment` elements give a result of their own; for one
// result in all, segment = input.size().
#pragma once

#include <functional>
#include <vector>

namespace gx::primitives::plain {

template <class T, class Combine = std::plus<T>>
std::vector<T> reduce(const std::vector<T>& input, std::size_t segment, T identity = 0,
                      Combine combine = {}) {
  std::vector<T> totals;
  for (std::size_t i = 0; i < input.size(); ++i) {
    if (i % segment == 0) totals.push_back(identity);
    totals.back() = combine(totals.back(), input[i]);
  }
  return totals;
}

}  // namespace gx::primitives::plain
