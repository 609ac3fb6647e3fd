// How options lie in memory: a row for each input and for each output, so that neighbouring options load
// together. Rows are padded to a multiple of four options, so no vector is ever partial.
#ifndef GX_BLACK_SCHOLES_LAYOUT_H
#define GX_BLACK_SCHOLES_LAYOUT_H

#include "compute/core/portable.h"

GX_BEGIN_NAMESPACE(gx::options)

/// The dividend comes last, since it has no row when all options share it.
enum Field { spot, strike, years, rate, volatility, dividend, field_count };

/// Without Greeks, only the prices have rows.
enum Quantity {  // NOLINT(readability-enum-initial-value): the last is another name
  call_price,
  put_price,
  call_delta,
  put_delta,
  option_gamma,
  option_vega,
  call_theta,
  put_theta,
  call_rho,
  put_rho,
  quantity_count,
  price_count = call_delta
};

/// To find a volatility, the quoted price stands in its row, and a last row is 1 for a put.
enum QuoteField { quoted_price = volatility, quoted_side = field_count, quote_field_count = quoted_side + 1 };
/// The rows that come of that.
enum Implied { implied_volatility, implied_outcome, implied_count };
enum Outcome { solved, expired, below_lower_bound, above_upper_bound, lost_in_rounding };

GX_END_NAMESPACE
#endif
