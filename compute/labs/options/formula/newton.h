// The volatility that gives a quoted price, for every back end.
//
// By put-call parity, the quote's time value is the price of whichever side is out of the money. The
// logarithm of that price is concave in the volatility, so Newton's method climbs to the answer from below.
#ifndef GX_BLACK_SCHOLES_NEWTON_H
#define GX_BLACK_SCHOLES_NEWTON_H

#include "compute/labs/options/formula/by_shared_density.h"

GX_BEGIN_NAMESPACE(gx::options)

/// Leaves the answer in option[volatility], which starts below it.
GX_FOR_EACH_REAL
GX_FUNCTION void newton_solve(real time_value, int wants_put, real* option) {
  // The error after a step is about the square of that step.
  const real last_step = GX_IN_DOUBLE ? GX_REAL(1e-9) : GX_REAL(1e-4);
  real low = 0;
  real high = 0;  // not yet known
  for (int step = 0; step < 100; ++step) {
    real values[quantity_count];  // NOLINT(*-c-arrays): OpenCL C has no other kind
    find_values(option, by_shared_density(option), values);
    const real now = option[volatility];
    const real price = wants_put != 0 ? values[put_price] : values[call_price];
    low = price < time_value ? now : low;
    high = price < time_value ? high : now;
    const real next = now + log(time_value / price) * (price / values[option_vega]);
    if (fabs(next - now) <= last_step * now) {
      option[volatility] = next;
      return;
    }
    // Where the price underflows or rounding misleads the step, halve the bracket instead.
    if (high == 0) {
      option[volatility] = next > now && next < 4 * now ? next : 4 * now;
    } else {
      option[volatility] = next > low && next < high ? next : (low + high) / 2;
    }
  }
}

/// Takes a quote's fields, and leaves the volatility in the place of its price.
GX_FOR_EACH_REAL
GX_FUNCTION enum Outcome solve_quote(real* quote) {
  const real price = quote[quoted_price];
  const GX_TERMS terms = first_terms(quote);
  const real intrinsic_value = quote[quoted_side] != 0 ? terms.bond - terms.share : terms.share - terms.bond;
  const real time_value = price - at_least(intrinsic_value, GX_REAL(0));
  const real upper_gap = (quote[quoted_side] != 0 ? terms.bond : terms.share) - price;

  // How far rounding can move a bound. Well out of the money the lower one is zero, and only underflow
  // counts.
  const real size = terms.share + terms.bond;
  const real rounding = (GX_IN_DOUBLE ? GX_REAL(2.3e-16) : GX_REAL(1.2e-7)) * size *
                        (4 + (fabs(quote[rate]) + fabs(quote[dividend])) * quote[years]);
  const real underflow = (GX_IN_DOUBLE ? GX_REAL(1e-290) : GX_REAL(1e-30)) * at_least(size, GX_REAL(1));
  const int far_out = intrinsic_value < GX_REAL(-1e-3) * size ? 1 : 0;

  quote[volatility] = 0;
  if (price < 0 || time_value < -rounding) return below_lower_bound;
  if (upper_gap < -rounding) return above_upper_bound;
  if (quote[years] == 0) return expired;
  if (price == 0 && intrinsic_value <= 0) return solved;
  if (time_value <= (far_out != 0 ? underflow : rounding) || upper_gap <= rounding) return lost_in_rounding;

  // Two estimates, both too low: from the Gaussian tail, and from the slope at the money.
  const real normalised_price = time_value / sqrt(terms.share) / sqrt(terms.bond);
  const real from_tail = fabs(log(terms.share) - log(terms.bond)) / sqrt(-2 * log(normalised_price));
  quote[volatility] = at_least(from_tail, GX_REAL(2.5) * normalised_price) / sqrt(quote[years]);
  newton_solve(time_value, terms.share > terms.bond ? 1 : 0, quote);
  return solved;
}

GX_FOR_EACH_REAL
GX_FUNCTION void imply_volatility(GX_GLOBAL const real* inputs, GX_GLOBAL real* outputs, int64_t stride,
                                  int64_t i) {
  real quote[quote_field_count];  // NOLINT(*-c-arrays)
  for (int field = 0; field < quote_field_count; ++field) quote[field] = inputs[field * stride + i];
  outputs[implied_outcome * stride + i] = GX_REAL(solve_quote(quote));
  outputs[implied_volatility * stride + i] = quote[volatility];
}

GX_END_NAMESPACE
#endif
