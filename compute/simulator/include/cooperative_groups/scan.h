// Scans and reductions within a tile or a coalesced group.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {

#define GX_OPERATOR(name, result)                             \
  template <class T>                                          \
  struct name {                                               \
    GX_DEVICE T operator()(T a, T b) const { return result; } \
  };
GX_OPERATOR(plus, a + b)
GX_OPERATOR(less, b < a ? b : a)
GX_OPERATOR(greater, a < b ? b : a)
GX_OPERATOR(bit_and, (a & b))
GX_OPERATOR(bit_or, a | b)
GX_OPERATOR(bit_xor, a ^ b)
#undef GX_OPERATOR

template <class Group, class T, class Combine = plus<T>>
GX_DEVICE T inclusive_scan(const Group& group, T value, Combine combine = {}) {
  for (unsigned by = 1; by < group.size(); by *= 2) {
    const T before = group.shfl_up(value, by);
    if (by <= group.thread_rank()) value = combine(before, value);
  }
  return value;
}

template <class Group, class T, class Combine = plus<T>>
GX_DEVICE T exclusive_scan(const Group& group, T value, Combine combine = {}) {
  const T before = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T() : before;
}

template <class Group, class T, class Combine>
GX_DEVICE T reduce(const Group& group, T value, Combine combine) {
  if ((group.size() & (group.size() - 1)) != 0)
    return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
  for (unsigned bit = group.size() / 2; bit > 0; bit /= 2) value = combine(value, group.shfl_xor(value, bit));
  return value;
}

}  // namespace cooperative_groups
