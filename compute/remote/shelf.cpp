#include "compute/remote/shelf.h"

namespace gx::remote {

Index Shelf::keep(const Array& array, const Envelope& envelope) {
  const std::scoped_lock lock(mutex_);
  kept_[++last_number_] = {array, envelope};
  return last_number_;
}

void Shelf::release(Index number) {
  const std::scoped_lock lock(mutex_);
  kept_.erase(number);
}

Fetched Shelf::fetch(const Fetch& order) {
  const std::scoped_lock lock(mutex_);
  const auto& [array, envelope] = kept_.at(order.array);
  const auto require_order = [](Index low, Index middle, Index high) {
    if (middle < low || middle > high) throw std::out_of_range("an order reaches outside its array");
  };
  Fetched fetched;
  const Index size = array.size();
  const Index width = size_of(array.type());
  for (Index begin = 0; const auto& [distance, count] : order.parts) {
    require_order(0, distance, size - begin);
    begin += distance;
    require_order(0, count, size - begin);
    fetched.bytes.append(array.data<char>() + begin * width, count * width);
  }
  for (const auto& [begin, end] : order.extents) {
    require_order(0, begin, end);
    require_order(0, end, envelope.array().size());
    fetched.extents.push_back(envelope.extent(begin, end));
  }
  return fetched;
}

}  // namespace gx::remote
