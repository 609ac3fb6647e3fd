// The Black-Scholes-Merton value of a European call and put, and their Greeks, for every back end.
//
// Nearly all the work is in two tails of the normal distribution. Each by_*.h finds them in its own way,
// and this file does the rest.
//
// `real` is float or double. In OpenCL it may also be a vector such as float4: comparisons and ?: then
// work lane by lane.
#ifndef GX_BLACK_SCHOLES_FORMULA_H
#define GX_BLACK_SCHOLES_FORMULA_H

#include "compute/labs/options/formula/layout.h"

#ifdef __OPENCL_VERSION__
#define GX_FOR_EACH_REAL
#define GX_REAL(constant) ((real)((scalar)(constant)))
#define GX_NUMBER scalar
#define GX_TERMS struct Terms
#define GX_IN_DOUBLE (sizeof(scalar) == 8)
#else
#include <cmath>
#define GX_FOR_EACH_REAL template <class real>
#define GX_REAL(constant) static_cast<real>(constant)
#define GX_NUMBER double
#define GX_TERMS Terms<real>
#define GX_IN_DOUBLE (sizeof(real) == 8)
#endif
#if defined(__OPENCL_VERSION__) || defined(__CUDA_ARCH__)
#define GX_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define GX_UNROLL
#else
#define GX_UNROLL _Pragma("GCC unroll 16")
#endif

GX_BEGIN_NAMESPACE(gx::options)

#ifndef __OPENCL_VERSION__
using std::erfc, std::exp, std::fabs, std::log, std::sqrt;
#endif
#if !defined(__OPENCL_VERSION__) && !defined(__CUDACC__)
template <class real>
GX_FUNCTION real rsqrt(real x) {
  return 1 / sqrt(x);
}
#endif

/// N is the normal distribution and φ its density.
GX_FOR_EACH_REAL
struct Terms {
  real share;  // the spot, less the dividends until expiry
  real bond;   // the strike, discounted to today
  real d1;
  real d2;
  real density;     // share · φ(d1)
  real share_tail;  // share · N(-|d1|). One minus the large side would have no digits left far out.
  real bond_tail;   // bond · N(-|d2|)
};

GX_FOR_EACH_REAL
GX_FUNCTION real at_least(real value, real floor) { return value > floor ? value : floor; }

/// Further out, the density would underflow, which a CPU handles very slowly. So it is taken to be zero.
GX_FOR_EACH_REAL
GX_FUNCTION real in_range(real d) {
  return fabs(d) < GX_REAL(GX_IN_DOUBLE ? 37.4 : 12.6) ? GX_REAL(1) : GX_REAL(0);
}

GX_FOR_EACH_REAL
GX_FUNCTION real normal_density(real d) {
  const real near = in_range(d) * d;
  return in_range(d) * GX_REAL(0.39894228040143268) * exp(GX_REAL(-0.5) * near * near);
}

/// Horner's rule: c0 + c1·x + c2·x² + c3·x³ + rest·x⁴.
GX_FOR_EACH_REAL
GX_FUNCTION real horner(real x, GX_NUMBER c0, GX_NUMBER c1, GX_NUMBER c2, GX_NUMBER c3, real rest) {
  return GX_REAL(c0) + x * (GX_REAL(c1) + x * (GX_REAL(c2) + x * (GX_REAL(c3) + x * rest)));
}

/// The logarithm of the forward price over the strike. A GPU's quotient of equal numbers may miss 1.
GX_FOR_EACH_REAL
GX_FUNCTION real moneyness(const real* option, real log_ratio) {
  return (option[spot] == option[strike] ? GX_REAL(0) : log_ratio) +
         (option[rate] - option[dividend]) * option[years];
}

/// With no time or no volatility, this floor sends d far out, which gives the discounted payoff.
GX_FOR_EACH_REAL
GX_FUNCTION real variance_of(const real* option) {
  return at_least(option[volatility] * option[volatility] * option[years], GX_REAL(1e-36));
}

/// All but the tails. One inverse root stands for a root and a division.
GX_FOR_EACH_REAL
GX_FUNCTION GX_TERMS first_terms(const real* option) {
  const real per_deviation = rsqrt(variance_of(option));
  const real deviation = variance_of(option) * per_deviation;
  GX_TERMS terms;
  terms.share = option[spot] * exp(-option[dividend] * option[years]);
  terms.bond = option[strike] * exp(-option[rate] * option[years]);
  terms.d1 = moneyness(option, log(option[spot] / option[strike])) * per_deviation + GX_REAL(0.5) * deviation;
  terms.d2 = terms.d1 - deviation;
  terms.density = terms.share * normal_density(terms.d1);
  return terms;
}

/// Zero over zero is zero here, which is the limit away from the payoff's corner.
GX_FOR_EACH_REAL
GX_FUNCTION real ratio(real top, real bottom) { return top == GX_REAL(0) ? top : top / bottom; }

/// Fills in every Quantity. The compiler drops the work for those that a kernel does not store.
GX_FOR_EACH_REAL
GX_FUNCTION void find_values(const real* option, GX_TERMS terms, real* values) {
  const real zero = GX_REAL(0);
  const real share_below = terms.d1 < zero ? terms.share_tail : terms.share - terms.share_tail;
  const real share_above = terms.d1 < zero ? terms.share - terms.share_tail : terms.share_tail;
  const real bond_below = terms.d2 < zero ? terms.bond_tail : terms.bond - terms.bond_tail;
  const real bond_above = terms.d2 < zero ? terms.bond - terms.bond_tail : terms.bond_tail;
  // Far from the money the two terms nearly cancel, and rounding could leave them below zero.
  values[call_price] = at_least(share_below - bond_below, zero);
  values[put_price] = at_least(bond_above - share_above, zero);

  const real root_years = sqrt(option[years]);
  const real decay = ratio(GX_REAL(0.5) * terms.density * option[volatility], root_years);
  values[call_delta] = share_below / option[spot];
  values[put_delta] = zero - share_above / option[spot];
  values[option_gamma] = ratio(terms.density / option[spot], option[spot] * option[volatility] * root_years);
  values[option_vega] = terms.density * root_years;
  values[call_theta] = option[dividend] * share_below - option[rate] * bond_below - decay;
  values[put_theta] = option[rate] * bond_above - option[dividend] * share_above - decay;
  values[call_rho] = option[years] * bond_below;
  values[put_rho] = zero - option[years] * bond_above;
}

GX_END_NAMESPACE
#endif
