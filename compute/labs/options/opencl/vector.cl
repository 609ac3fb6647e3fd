// Black-Scholes with a vector of neighbouring options to a work-item, in place of one option. The formula
// stays as it is, since operators, comparisons and ?: work lane by lane. On a CPU a vector is a SIMD
// register. On a GPU it makes each load wider.
//
// `inputs` has a row of n vectors for each of spot, strike, years, rate, volatility and dividend. If all
// options share one dividend, it has no row. `outputs` has 2 such rows, or 10 with the Greeks.

#ifndef REAL
#define REAL float  // or double
#endif
#ifndef VECTOR
#define VECTOR float4  // a vector of REAL
#endif
#ifndef OUTPUT_ROWS
#define OUTPUT_ROWS 10
#endif
typedef VECTOR real;

// 1, or 0 so far out that the density would underflow. Arithmetic on subnormal numbers can be very slow.
static inline real in_range(real d) {
  return fabs(d) < (real)(sizeof(REAL) == 8 ? 37.4 : 12.6) ? (real)1 : (real)0;
}

static inline real normal_density(real d) {
  const real x = in_range(d) * d;
  return in_range(d) * (real)0.39894228040143268 * exp(-0.5f * x * x);
}

// N(-|d|), where N is the normal distribution.
static inline real normal_tail(real d) {
  return in_range(d) * 0.5f * erfc(in_range(d) * fabs(d) * (real)0.70710678118654752);
}

// Quicker than fmax, which a CPU's driver may make a call.
static inline real at_least(real x, real least) { return x > least ? x : least; }

// 0 / 0 is 0 here, which is a Greek's limit away from the payoff's corner.
static inline real ratio(real top, real bottom) { return top == 0 ? top : top / bottom; }

static inline void black_scholes(real spot, real strike, real years, real rate, real volatility,
                                 real dividend, real* values) {
  // With no time or no volatility, this floor sends d1 and d2 far out, which gives the discounted payoff.
  const real variance = at_least(volatility * volatility * years, (real)1e-36);
  const real per_deviation = rsqrt(variance);  // one inverse root stands for a root and a division
  const real deviation = variance * per_deviation;
  // OpenCL's quotient of equal numbers may miss 1.
  const real log_ratio = spot == strike ? (real)0 : log(spot / strike);
  const real d1 = (log_ratio + (rate - dividend) * years) * per_deviation + 0.5f * deviation;
  const real d2 = d1 - deviation;

  // N(d) and N(-d) both come from the smaller of them, since 1 minus the larger would lose its digits.
  const real tail1 = normal_tail(d1);
  const real tail2 = normal_tail(d2);
  const real n_d1 = d1 < 0 ? tail1 : 1 - tail1;
  const real n_d2 = d2 < 0 ? tail2 : 1 - tail2;
  const real n_minus_d1 = d1 < 0 ? 1 - tail1 : tail1;
  const real n_minus_d2 = d2 < 0 ? 1 - tail2 : tail2;

  const real dividend_discount = exp(-dividend * years);
  const real spot_today = spot * dividend_discount;
  const real strike_today = strike * exp(-rate * years);
  // Far from the money the two terms nearly cancel, and rounding could leave them below zero.
  values[0] = at_least(spot_today * n_d1 - strike_today * n_d2, (real)0);              // call
  values[1] = at_least(strike_today * n_minus_d2 - spot_today * n_minus_d1, (real)0);  // put

  // The Greeks. The compiler drops this work if they are not stored. 0 - x, unlike -x, never gives -0.
  const real root_years = sqrt(years);
  const real density = spot_today * normal_density(d1);
  const real decay = ratio(0.5f * density * volatility, root_years);
  values[2] = dividend_discount * n_d1;                                                       // call delta
  values[3] = 0 - dividend_discount * n_minus_d1;                                             // put delta
  values[4] = ratio(density / spot, spot * volatility * root_years);                          // gamma
  values[5] = density * root_years;                                                           // vega
  values[6] = dividend * spot_today * n_d1 - rate * strike_today * n_d2 - decay;              // call theta
  values[7] = rate * strike_today * n_minus_d2 - dividend * spot_today * n_minus_d1 - decay;  // put theta
  values[8] = years * strike_today * n_d2;                                                    // call rho
  values[9] = 0 - years * strike_today * n_minus_d2;                                          // put rho
}

// Launch at least n work-items.
__kernel void price_options(__global const real* restrict inputs, __global real* restrict outputs, long n,
                            int shares_dividend, REAL shared_dividend) {
  const long i = get_global_id(0);
  if (i >= n) return;
  const real spot = inputs[0 * n + i];
  const real strike = inputs[1 * n + i];
  const real years = inputs[2 * n + i];
  const real rate = inputs[3 * n + i];
  const real volatility = inputs[4 * n + i];
  const real dividend = shares_dividend ? (real)shared_dividend : inputs[5 * n + i];

  real values[10];
  black_scholes(spot, strike, years, rate, volatility, dividend, values);
#pragma unroll
  for (int row = 0; row < OUTPUT_ROWS; ++row) outputs[row * n + i] = values[row];
}
