// The Black-Scholes-Merton prices of a European call and put, and their Greeks, as a textbook gives them.
// `years` and `volatility` are above zero.
#pragma once

#include <cmath>
#include <numbers>

namespace gx::options::plain {

struct Values {
  double call, put, call_delta, put_delta, gamma, vega, call_theta, put_theta, call_rho, put_rho;
};

inline double normal_cdf(double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }
inline double normal_density(double x) { return std::exp(-x * x / 2) / std::sqrt(2 * std::numbers::pi); }

inline Values black_scholes(double spot, double strike, double years, double rate, double volatility,
                            double dividend) {
  const double deviation = volatility * std::sqrt(years);
  const double d1 = (std::log(spot / strike) + (rate - dividend) * years) / deviation + deviation / 2;
  const double d2 = d1 - deviation;
  const double spot_today = spot * std::exp(-dividend * years);
  const double strike_today = strike * std::exp(-rate * years);
  const double decay = spot_today * normal_density(d1) * volatility / (2 * std::sqrt(years));
  return {
      .call = spot_today * normal_cdf(d1) - strike_today * normal_cdf(d2),
      .put = strike_today * normal_cdf(-d2) - spot_today * normal_cdf(-d1),
      .call_delta = spot_today / spot * normal_cdf(d1),
      .put_delta = -spot_today / spot * normal_cdf(-d1),
      .gamma = spot_today * normal_density(d1) / (spot * spot * deviation),
      .vega = spot_today * normal_density(d1) * std::sqrt(years),
      .call_theta = dividend * spot_today * normal_cdf(d1) - rate * strike_today * normal_cdf(d2) - decay,
      .put_theta = rate * strike_today * normal_cdf(-d2) - dividend * spot_today * normal_cdf(-d1) - decay,
      .call_rho = years * strike_today * normal_cdf(d2),
      .put_rho = -years * strike_today * normal_cdf(-d2)};
}

}  // namespace gx::options::plain
