#include "compute/labs/options/option.h"

#include "compute/core/parameter_specs.h"

namespace gx::options {

const std::vector<ParameterSpec>& field_parameters() {
  constexpr Range money{1e-9, 1e12};
  constexpr Range yield{-0.2, 1};
  constexpr const char* yearly = "per year, 0.05 = 5%";
  static const std::vector<ParameterSpec> specs{
      real_parameter("spot", "Spot", "The share's price today.", {"100", "currency", money, {1, 200}}),
      real_parameter("strike", "Strike", "The price at which the holder may buy or sell at expiry.",
                     {"100", "currency", money, {1, 200}}),
      real_parameter("years", "Time to expiry", "How long the option has left.",
                     {"1", "years", {0, 100}, {0, 5}}),
      real_parameter("rate", "Interest rate", "The risk-free rate, compounded continuously.",
                     {"0.05", yearly, yield, {-0.05, 0.2}}),
      real_parameter("volatility", "Volatility", "The standard deviation of the share's yearly log return.",
                     {"0.2", yearly, {0, 5}, {0, 1}}),
      real_parameter("dividend", "Dividend yield", "What the share pays out, compounded continuously.",
                     {"0", yearly, yield, {0, 0.2}})};
  return specs;
}

std::vector<std::string> field_names() {
  std::vector<std::string> names;
  for (const ParameterSpec& spec : field_parameters()) names.push_back(spec.name);
  return names;
}

ParameterSpec precision_parameter() {
  return choice("type", "Precision",
                "Single or double precision. Most laptop GPUs are far slower in f64, and some lack it.",
                {"f32", "f64"});
}

double rounded_to(ElementType type, double value) {
  const volatile auto narrow = static_cast<float>(value);  // GCC 12's vectoriser drops a plain round trip
  return type == ElementType::f32 ? narrow : value;
}

const QuantityName& name_of(Quantity quantity) {
  static constexpr std::array<QuantityName, quantity_count> names{{
      {"call", "Call price", "currency", "A call is the right to buy at the strike."},
      {"put", "Put price", "currency", "A put is the right to sell at the strike."},
      {"call_delta", "Call delta", "shares",
       "Delta is the price's slope against the spot: the shares that hedge it."},
      {"put_delta", "Put delta", "shares",
       "Delta is the price's slope against the spot: the shares that hedge it."},
      {"gamma", "Gamma", "per currency",
       "Gamma is how fast delta changes with the spot, for a call and a put alike."},
      {"vega", "Vega", "currency per 1.00",
       "Vega is the price's slope against volatility, for a call and a put alike."},
      {"call_theta", "Call theta", "currency per year", "Theta is what the price gains as time passes."},
      {"put_theta", "Put theta", "currency per year", "Theta is what the price gains as time passes."},
      {"call_rho", "Call rho", "currency per 1.00", "Rho is the price's slope against the interest rate."},
      {"put_rho", "Put rho", "currency per 1.00", "Rho is the price's slope against the interest rate."},
  }};
  return names.at(quantity);
}

std::vector<std::string> quantity_names() {
  std::vector<std::string> names;
  for (int quantity = 0; quantity < quantity_count; ++quantity)
    names.emplace_back(name_of(static_cast<Quantity>(quantity)).name);
  return names;
}

}  // namespace gx::options
