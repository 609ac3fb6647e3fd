// Every sort here orders plain unsigned bits. This maps any type and either order onto them.
#ifndef GX_PRIMITIVES_SORT_KEY_H
#define GX_PRIMITIVES_SORT_KEY_H

#include "compute/core/portable.h"

#ifdef __OPENCL_VERSION__
#define GX_FOR_EACH_WIDTH
#else
#define GX_FOR_EACH_WIDTH template <class Bits>
#endif

GX_BEGIN_NAMESPACE(gx::primitives)

/// `flip` has the sign bit set for a signed type, which moves the negative numbers to the front, and
/// is inverted for a descending sort.
GX_FOR_EACH_WIDTH
GX_FUNCTION Bits sort_key(Bits bits, Bits flip, bool is_float) {
  Bits sign = 1;
  sign <<= 8 * sizeof(Bits) - 1;
  if (is_float && bits == sign) bits = 0;      // -0 ties with 0
  if (is_float && bits > sign) bits ^= ~sign;  // the larger a negative float's magnitude, the earlier it goes
  return bits ^ flip;
}

GX_END_NAMESPACE
#endif
