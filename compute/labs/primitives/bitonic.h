// Bitonic sort: a fixed network of comparisons, whatever the keys. Sorted runs double in length. To
// merge two, compare them mirrored, which leaves all the smaller keys in the first half; then clean
// up each half with strides that halve. That is log²(n)/2 passes of n/2 comparisons.
#ifndef GX_PRIMITIVES_BITONIC_H
#define GX_PRIMITIVES_BITONIC_H

#include "compute/labs/primitives/network.h"
#include "compute/labs/primitives/sort_key.h"

GX_BEGIN_NAMESPACE(gx::primitives)

enum BitonicPhase { number_keys, mirror, clean_up };

/// The smaller key always goes low, so a partner past the end acts as infinity and can be skipped.
GX_FUNCTION struct Pair bitonic_pair(struct Pass pass, int64_t item) {
  const struct Place place = place_of(pass, item);
  const int64_t low = 2 * place.number - (place.number & (pass.stride - 1));
  const int64_t high = place.first + (pass.phase == mirror ? low ^ (2 * pass.stride - 1) : low + pass.stride);
  const struct Pair pair = {place.first + low, high <= place.last ? high : 0};
  return pair;
}

/// A network is not stable by itself, so each key carries its origin, which breaks ties.
GX_FOR_EACH_WIDTH
GX_FUNCTION void bitonic_step(struct Pass pass, Bits flip, bool is_float, GX_GLOBAL const Bits* input,
                              GX_GLOBAL Bits* keys, GX_GLOBAL uint32_t* origins, int64_t item) {
  if (pass.phase == number_keys) {
    if (item >= pass.count) return;
    keys[item] = input[item];
    origins[item] = item;
    return;
  }
  const struct Pair pair = bitonic_pair(pass, item);
  if (pair.low >= pair.high) return;
  const Bits low = keys[pair.low];
  const Bits high = keys[pair.high];
  const Bits low_key = sort_key(low, flip, is_float);
  const Bits high_key = sort_key(high, flip, is_float);
  const uint32_t low_origin = origins[pair.low];
  const uint32_t high_origin = origins[pair.high];
  if (low_key < high_key || (low_key == high_key && low_origin < high_origin)) return;
  keys[pair.low] = high;
  keys[pair.high] = low;
  origins[pair.low] = high_origin;
  origins[pair.high] = low_origin;
}

GX_END_NAMESPACE
#endif
