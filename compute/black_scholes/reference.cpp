// The textbook formula in terms of the forward price, in higher precision than the kernels use.
#include <cmath>

#include "compute/black_scholes/option.h"

namespace gx::black_scholes {
namespace {

template <class Wide>
ExactPrices textbook_prices(const Option& option, double accuracy) {
  const Wide time = option[years];
  const Wide exercise = option[strike];
  const Wide discount = std::exp(-time * option[rate]);
  const Wide forward = option[spot] * std::exp(time * (Wide{option[rate]} - option[dividend]));
  const Wide variance = time * option[volatility] * option[volatility];

  Wide call = discount * std::max<Wide>(forward - exercise, 0);
  if (variance > 0) {
    const auto normal = [](Wide x) { return std::erfc(-x / std::sqrt(Wide{2})) / 2; };
    const Wide d1 = (std::log(forward / exercise) + variance / 2) / std::sqrt(variance);
    call = discount * (forward * normal(d1) - exercise * normal(d1 - std::sqrt(variance)));
  }
  const Wide put = call + discount * (exercise - forward);  // put-call parity
  // A price is a difference of terms as large as these, and negative rates make them grow.
  const Wide scale = std::max<Wide>({option[spot], exercise, discount * forward, discount * exercise});
  return {static_cast<double>(call), static_cast<double>(put), accuracy * static_cast<double>(scale)};
}

}  // namespace

ExactPrices reference_prices(const Option& option, ElementType type) {
  return type == ElementType::f32 ? textbook_prices<double>(option, 5e-6)
                                  : textbook_prices<long double>(option, 1e-12);
}

}  // namespace gx::black_scholes
