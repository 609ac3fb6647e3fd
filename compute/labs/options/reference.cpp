// The textbook formulas in higher precision than the kernels use, with each term's error carried along.
#include "compute/labs/options/reference.h"

#include <cmath>
#include <numbers>

namespace gx::options {
namespace {

template <class Wide>
struct Term {
  Wide value;
  double tolerance;
  double scale;

  /// Zero stays zero against an infinite factor, as it does in the limit.
  Term operator*(Wide factor) const {
    const auto size = std::abs(static_cast<double>(factor));
    const auto times = [](auto amount, auto by) { return amount == 0 || by == 0 ? 0 : amount * by; };
    return {times(value, factor), times(tolerance, size), times(scale, size)};
  }
  Term operator+(const Term& other) const {
    return {value + other.value, tolerance + other.tolerance, scale + other.scale};
  }
  Term operator-(const Term& other) const { return *this + other * -1; }
  [[nodiscard]] Expected expected() const { return {static_cast<double>(value), tolerance, scale}; }
};

template <class Real>
Real normal_density(Real x) {
  return std::exp(-x * x / 2) * std::numbers::inv_sqrtpi_v<Real> / std::numbers::sqrt2_v<Real>;
}

/// N(x) and N(-x).
template <class Wide>
std::pair<Wide, Wide> normal_sides(Wide x) {
  const Wide tail = std::erfc(std::abs(x) / std::numbers::sqrt2_v<Wide>) / 2;
  return x < 0 ? std::pair{tail, 1 - tail} : std::pair{1 - tail, tail};
}

/// How far a kernel's rounding of d1 can move the density or a tail, as a share of the share's value.
/// A price does not feel this, but with little time or volatility a Greek does.
double error_from_d1(const Option& option, double moneyness, double deviation, double roundoff) {
  const double carry = (option[rate] - option[dividend]) * option[years];
  const double from_ratio = option[spot] == option[strike] ? 0 : 1 + std::abs(moneyness - carry);
  const double rounded = from_ratio + std::abs(carry);
  const double moneyness_error =
      rounded == 0 ? 0 : 16 * roundoff * rounded + 4e-17;  // the last for the deviation's floor
  if (deviation == 0) return moneyness_error > 0 && std::abs(moneyness) <= moneyness_error ? HUGE_VAL : 0;
  const double distance = std::abs(moneyness / deviation + deviation / 2);
  const double d1_error = moneyness_error / deviation + 8 * roundoff * (distance + deviation);
  const double nearest = std::max(0.0, distance - d1_error);
  return nearest > 40 ? 0 : normal_density(nearest) * d1_error * (1 + distance + d1_error);
}

template <class Wide>
ExactOption textbook(const Option& option, ElementType type) {
  const Wide time = option[years];
  const Wide share = option[spot] * std::exp(-time * option[dividend]);
  const Wide bond = option[strike] * std::exp(-time * option[rate]);
  const Wide deviation = option[volatility] * std::sqrt(time);
  const Wide moneyness =
      std::log(Wide{option[spot]} / option[strike]) + time * (Wide{option[rate]} - option[dividend]);
  const Wide d1 = (moneyness == 0 ? 0 : moneyness / deviation) + deviation / 2;

  ExactOption exact{.share = static_cast<double>(share), .bond = static_cast<double>(bond)};
  // A price is a difference of terms as large as these, and negative rates make them grow.
  const double size = std::max({option[spot], option[strike], exact.share, exact.bond});
  const double roundoff = unit_roundoff(type);
  const double relative = price_accuracy(type) + 4 * roundoff *
                                                     (std::abs(option[rate]) + std::abs(option[dividend])) *
                                                     option[years];
  const double from_d1 = exact.share * error_from_d1(option, static_cast<double>(moneyness),
                                                     static_cast<double>(deviation), roundoff);
  const double underflow =
      0x1p12 * smallest_normal(type) * std::max(1.0, size);  // where kernels cut the tails off
  const auto term = [&](Wide value, double scale) {
    return Term<Wide>{value, relative * static_cast<double>(value) + from_d1 + underflow, scale};
  };

  const auto [below_d1, above_d1] = normal_sides(d1);
  const auto [below_d2, above_d2] = normal_sides(d1 - deviation);
  const auto share_below = term(share * below_d1, exact.share);
  const auto share_above = term(share * above_d1, exact.share);
  const auto bond_below = term(bond * below_d2, exact.bond);
  const auto bond_above = term(bond * above_d2, exact.bond);
  auto density = term(share * normal_density(d1), exact.share);
  if (deviation == 0 && density.value == 0) density = {0, from_d1, 0};
  const auto decay = density * (option[volatility] == 0 ? 0 : option[volatility] / (2 * std::sqrt(time)));

  const auto price = [&](const Term<Wide>& difference) {
    return Expected{std::max(0.0, static_cast<double>(difference.value)), price_accuracy(type) * size, size};
  };
  exact.rounding = {(share_below - bond_below).tolerance, (bond_above - share_above).tolerance};
  exact.quantities = {price(share_below - bond_below),
                      price(bond_above - share_above),
                      (share_below * (1 / Wide{option[spot]})).expected(),
                      (share_above * (-1 / Wide{option[spot]})).expected(),
                      (density * (1 / (deviation * option[spot] * option[spot]))).expected(),
                      (density * std::sqrt(time)).expected(),
                      (share_below * option[dividend] - bond_below * option[rate] - decay).expected(),
                      (bond_above * option[rate] - share_above * option[dividend] - decay).expected(),
                      (bond_below * time).expected(),
                      (bond_above * -time).expected()};
  return exact;
}

}  // namespace

void Expected::check(Comparison& comparison, Index index, double actual, double approximation) const {
  if (std::isinf(tolerance) && std::isfinite(value) && !std::isnan(actual)) return comparison.add_equal(1);
  comparison.add(index, actual, value, tolerance + (approximation > 0 ? approximation * scale : 0));
}

ExactOption reference(const Option& option, ElementType type) {
  return type == ElementType::f32 ? textbook<double>(option, type) : textbook<long double>(option, type);
}

}  // namespace gx::options
