#include "compute/core/envelope.h"

#include "compute/core/far_elements.h"
#include "compute/core/parallel.h"

namespace gx {
namespace {

constexpr Index chunk = 1024;

}  // namespace

Envelope::Envelope(Array array, const std::stop_token& stop)
    : array_(std::move(array)), chunks_(array_.far() != nullptr ? 0 : array_.size() / chunk) {
  for_each_chunk(std::ssize(chunks_), 256, stop, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) chunks_[i] = scan(i * chunk, (i + 1) * chunk);
  });
}

Extent Envelope::extent(Index begin, Index end) const {
  if (array_.far() != nullptr) return array_.far()->extent(begin, end);
  const Index first = divide_up(begin, chunk);
  const Index last = end / chunk;
  if (first >= last) return scan(begin, end);
  Extent extent = scan(begin, first * chunk);
  for (Index i = first; i < last; ++i) extent.include(chunks_[i]);
  extent.include(scan(last * chunk, end));
  return extent;
}

Extent Envelope::scan(Index begin, Index end) const {
  return visit_type(array_.type(), [&]<class T>(T) {
    Extent extent;
    const T* values = array_.data<T>();
    for (Index i = begin; i < end; ++i) {
      const auto value = static_cast<double>(values[i]);
      if (std::isfinite(value)) extent.include({value, value});
    }
    return extent;
  });
}

}  // namespace gx
