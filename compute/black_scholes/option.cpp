#include "compute/black_scholes/option.h"

namespace gx::black_scholes {
namespace {

ParameterSpec field(const char* name, const char* label, const char* initial, const char* unit, Range range,
                    Range slider, const char* help) {
  return {.name = name,
          .label = label,
          .kind = ParameterKind::real,
          .initial = initial,
          .unit = unit,
          .help = help,
          .range = range,
          .slider = slider};
}

}  // namespace

const std::vector<ParameterSpec>& field_parameters() {
  constexpr Range money{1e-9, 1e12};
  constexpr Range yield{-0.2, 1};
  constexpr const char* yearly = "per year, 0.05 = 5%";
  static const std::vector<ParameterSpec> specs{
      field("spot", "Spot", "100", "currency", money, {1, 200}, "The share's price today."),
      field("strike", "Strike", "100", "currency", money, {1, 200},
            "The price at which the holder may buy or sell at expiry."),
      field("years", "Time to expiry", "1", "years", {0, 100}, {0, 5}, "How long the option has left."),
      field("rate", "Interest rate", "0.05", yearly, yield, {-0.05, 0.2},
            "The risk-free rate, compounded continuously."),
      field("dividend", "Dividend yield", "0", yearly, yield, {0, 0.2},
            "What the share pays out, compounded continuously."),
      field("volatility", "Volatility", "0.2", yearly, {0, 5}, {0, 1},
            "The standard deviation of the share's yearly log return.")};
  return specs;
}

std::vector<std::string> field_names() {
  std::vector<std::string> names;
  for (const ParameterSpec& spec : field_parameters()) names.push_back(spec.name);
  return names;
}

ParameterSpec precision_parameter() {
  return {.name = "type",
          .label = "Precision",
          .kind = ParameterKind::choice,
          .initial = "f32",
          .help = "Single or double precision. Most laptop GPUs are far slower in f64, and some lack it.",
          .choices = {"f32", "f64"}};
}

Option option_from(const Parameters& parameters) {
  Option option{};
  for (std::size_t i = 0; i < field_count; ++i) option.at(i) = parameters.real(field_parameters()[i].name);
  return option;
}

}  // namespace gx::black_scholes
