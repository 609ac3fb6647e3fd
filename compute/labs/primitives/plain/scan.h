// A scan, one element after another. Each `segment` elements are scanned on their own; for one scan of
// everything, segment = input.size().
#pragma once

#include <functional>
#include <vector>

namespace gx::primitives::plain {

template <class T, class Combine = std::plus<T>>
std::vector<T> scan(const std::vector<T>& input, std::size_t segment, bool inclusive, T identity = 0,
                    Combine combine = {}) {
  std::vector<T> output;
  T running = identity;
  for (std::size_t i = 0; i < input.size(); ++i) {
    const T before = i % segment == 0 ? identity : running;
    running = combine(before, input[i]);
    output.push_back(inclusive ? running : before);
  }
  return output;
}

}  // namespace gx::primitives::plain
