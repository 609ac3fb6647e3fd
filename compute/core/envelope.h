#pragma once

#include <cmath>
#include <stop_token>
#include <vector>

#include "compute/core/array.h"

namespace gx {

/// The finite extremes of some elements. With no finite element, low > high.
struct Extent {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;

  [[nodiscard]] bool empty() const { return low > high; }
  void include(const Extent& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
};

/// The extremes of an array's every chunk, so that a view of billions of elements keeps each peak
/// without reading them all again.
class Envelope {
 public:
  Envelope() = default;
  Envelope(Array array, const std::stop_token& stop);

  [[nodiscard]] const Array& array() const { return array_; }
  [[nodiscard]] Extent extent(Index begin, Index end) const;

 private:
  [[nodiscard]] Extent scan(Index begin, Index end) const;

  Array array_;
  std::vector<Extent> chunks_;
};

}  // namespace gx
