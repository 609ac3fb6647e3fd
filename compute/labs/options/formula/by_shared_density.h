// Inside erfc is an exponential, and the textbook way pays for two. But share · φ(d1) equals bond · φ(d2),
// so one serves both tails. What is left of each is Mills's ratio N(-x) / φ(x), which is smooth enough for a
// quotient of short polynomials, with no branch and no table.
#ifndef GX_BLACK_SCHOLES_BY_SHARED_DENSITY_H
#define GX_BLACK_SCHOLES_BY_SHARED_DENSITY_H

#include "compute/labs/options/formula/formula.h"

GX_BEGIN_NAMESPACE(gx::options)

/// The ratio's top and bottom are minimax fits from 0 to 100, exact at 0. Its relative error is 9e-15 for
/// f64, and 4e-8 for f32.
GX_FOR_EACH_REAL
GX_FUNCTION real mills_top(real x) {
  if (!GX_IN_DOUBLE)
    return horner(x, 1.253314137, 1.171902068, 0.5154695727, 0.1212997019, GX_REAL(0.01333385746));
  return horner(x, 1.2533141373155003, 1.8387255657923463, 1.3273149232500561, 0.60184348459477766,
                horner(x, 0.18576419567751255, 0.039874438077271464, 0.0058304811956035612,
                       0.0005357983644080665, GX_REAL(2.4161395592306237e-5)));
}

GX_FOR_EACH_REAL
GX_FUNCTION real mills_bottom(real x) {
  if (!GX_IN_DOUBLE)
    // NOLINTNEXTLINE(modernize-use-std-numbers): it is near the root of 3 by chance
    return horner(x, 1, 1.732928487, 1.293945530, 0.5287697731,
                  GX_REAL(0.1213004105) + x * GX_REAL(0.0133338526));
  return horner(
      x, 1, 2.2649753013029473, 2.3662329080670385, 1.5016561988959324,
      horner(x, 0.64064649927832285, 0.19154634806612392, 0.040410236583133393, 0.0058546425891103318,
             GX_REAL(0.00053579836442503594) + x * GX_REAL(2.4161395592249301e-5)));
}

GX_FOR_EACH_REAL
GX_FUNCTION GX_TERMS by_shared_density(const real* option) {
  GX_TERMS terms = first_terms(option);
  // Where the density is zero, this keeps the powers from overflowing.
  const real x1 = in_range(terms.d1) * fabs(terms.d1);
  const real x2 = in_range(terms.d1) * fabs(terms.d2);
  const real per_bottoms =
      GX_REAL(1) / (mills_bottom(x1) * mills_bottom(x2));  // one division serves both too
  terms.share_tail = terms.density * (mills_top(x1) * mills_bottom(x2) * per_bottoms);
  terms.bond_tail = terms.density * (mills_top(x2) * mills_bottom(x1) * per_bottoms);
  return terms;
}

GX_END_NAMESPACE
#endif
