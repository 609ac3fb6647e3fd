// What the step-by-step algorithms share, on every back end. Each of their passes is one launch, in
// which all work-items run the same small function; the end of the launch is the barrier.
#ifndef GX_PRIMITIVES_NETWORK_H
#define GX_PRIMITIVES_NETWORK_H

#include "compute/core/portable.h"

#ifdef __OPENCL_VERSION__
#define GX_FOR_EACH_OPERATOR
#define GX_COMBINE(a, b) combine(a, b)
#define GX_IDENTITY identity()
#else
#define GX_FOR_EACH_OPERATOR template <class Op, class Value>
#define GX_COMBINE(a, b) Op()(a, b)
#define GX_IDENTITY Op::identity()
#endif

GX_BEGIN_NAMESPACE(gx::primitives)

struct Pass {
  /// One of the algorithm's own phases.
  int64_t phase;
  int64_t stride;
  int64_t count;
  int64_t stretch;
  /// The work-items of one stretch, and of the whole pass.
  int64_t stretch_items;
  int64_t items;
};

/// A work-item's stretch, by its first and last element, and its number within it.
struct Place {
  int64_t first;
  int64_t last;
  int64_t number;
};

GX_FUNCTION struct Place place_of(struct Pass pass, int64_t item) {
  const int64_t stretch =
      pass.items == pass.stretch_items ? 0 : item / pass.stretch_items;  // dividing is slow
  const int64_t end = (stretch + 1) * pass.stretch;
  const struct Place place = {end - pass.stretch, (end < pass.count ? end : pass.count) - 1,
                              item - stretch * pass.stretch_items};
  return place;
}

/// Two elements that a work-item brings together. It has nothing to do unless low < high.
struct Pair {
  int64_t low;
  int64_t high;
};

GX_END_NAMESPACE
#endif
