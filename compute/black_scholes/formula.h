// The Black-Scholes-Merton price of a European call and put, for every back end.
//
// `real` is float or double. In OpenCL it may also be a vector such as float4: the comparisons and
// ?: below then work lane by lane.
#ifndef GX_BLACK_SCHOLES_FORMULA_H
#define GX_BLACK_SCHOLES_FORMULA_H

#include "compute/core/portable.h"

#ifdef __OPENCL_VERSION__
#define GX_FOR_EACH_REAL
#define GX_REAL(constant) ((real)((scalar)(constant)))
#else
#include <cmath>
#define GX_FOR_EACH_REAL template <class real>
#define GX_REAL(constant) static_cast<real>(constant)
#endif

GX_BEGIN_NAMESPACE(gx::black_scholes)

#ifndef __OPENCL_VERSION__
using std::erfc, std::exp, std::fabs, std::log, std::sqrt;
#endif

GX_FOR_EACH_REAL
GX_FUNCTION real at_least(real value, real floor) { return value > floor ? value : floor; }

/// The normal distribution below and above d. The small side comes straight from erfc, since one
/// minus the large side would have no digits left in the tails.
GX_FOR_EACH_REAL
GX_FUNCTION void normal_sides(real d, real* below, real* above) {
  const real tail = GX_REAL(0.5) * erfc(fabs(d) * GX_REAL(0.70710678118654752));
  const real body = GX_REAL(1) - tail;
  *below = d < GX_REAL(0) ? tail : body;
  *above = d < GX_REAL(0) ? body : tail;
}

GX_FOR_EACH_REAL
GX_FUNCTION void price_option(real spot, real strike, real years, real rate, real dividend, real volatility,
                              real* call, real* put) {
  // With no time or no volatility, the floor sends d far out, which gives the discounted payoff.
  const real deviation = at_least(volatility * sqrt(years), GX_REAL(1e-18));
  const real d1 = (log(spot / strike) + (rate - dividend) * years) / deviation + GX_REAL(0.5) * deviation;
  const real d2 = d1 - deviation;

  real below_d1, above_d1, below_d2, above_d2;  // NOLINT: OpenCL C can only return them through pointers
  normal_sides(d1, &below_d1, &above_d1);
  normal_sides(d2, &below_d2, &above_d2);
  const real share = spot * exp(-dividend * years);
  const real bond = strike * exp(-rate * years);

  // Far from the money the two terms nearly cancel, and rounding could leave them below zero.
  *call = at_least(share * below_d1 - bond * below_d2, GX_REAL(0));
  *put = at_least(bond * above_d2 - share * above_d1, GX_REAL(0));
}

GX_END_NAMESPACE
#endif
