// Hillis and Steele's scan: in each pass, every element takes in the one that lies a stride before
// it, and the stride doubles. That is only log2(n) passes, but n·log2(n) operations in all.
// A last pass shifts the inclusive result one place along to make it exclusive.
#ifndef GX_PRIMITIVES_HILLIS_STEELE_H
#define GX_PRIMITIVES_HILLIS_STEELE_H

#include "compute/labs/primitives/network.h"

GX_BEGIN_NAMESPACE(gx::primitives)

enum HillisSteelePhase { take_in, shift_along };

/// A pass must not overwrite what it reads, so it goes from one buffer to another.
GX_FOR_EACH_OPERATOR
GX_FUNCTION void hillis_steele_step(struct Pass pass, GX_GLOBAL const Value* from, GX_GLOBAL Value* to,
                                    int64_t i) {
  if (i >= pass.count) return;
  const Value earlier = place_of(pass, i).number >= pass.stride ? from[i - pass.stride] : GX_IDENTITY;
  to[i] = pass.phase == shift_along ? earlier : GX_COMBINE(earlier, from[i]);
}

GX_END_NAMESPACE
#endif
