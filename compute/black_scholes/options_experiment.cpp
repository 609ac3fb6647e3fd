#include "compute/black_scholes/options_problem.h"

namespace gx::black_scholes {
namespace {

std::vector<ParameterSpec> parameters() {
  std::vector<ParameterSpec> specs = field_parameters();
  specs.push_back(precision_parameter());
  specs.push_back(
      {.name = "n",
       .label = "Random options",
       .help = "Prices this many options: spot and strike from 10 to 100, 1 to 10 years, a rate of 1% to 5% "
               "and a volatility of 1% to 10%.",
       .range = {1, 0x1p36},
       .slider = {1, 0x1p26},
       .logarithmic = true,
       .replaces = {"spot", "strike", "years", "rate", "volatility"}});
  specs.push_back(
      {.name = "options",
       .label = "Table of options",
       .kind = ParameterKind::table,
       .help = "Columns named spot, strike, years, rate, volatility and, if it varies, dividend.",
       .columns = {"spot|s|spotprice|underlying", "strike|k|strikeprice", "years|t|time|timetoexpiry",
                   "rate|r|interestrate|riskfreerate",
                   "dividend|q|div|dividends|dividendyield|divyield|yield", "volatility|sigma|vol"},
       .replaces = {"n", "seed", "spot", "strike", "years", "rate", "dividend", "volatility"}});
  specs.push_back(seed_parameter());
  return specs;
}

std::vector<Settings> verification() {
  constexpr const char* edge_cases =
      "spot strike years rate dividend volatility;"
      "100 100 0 0.05 0 0.2; 120 100 0 0.05 0 0.2; 80 100 2 0.05 0.01 0; 100 100 1 0.03 0.03 0;"
      "1e-9 1e12 1 0.05 0 0.2; 1e12 1e-9 1 0.05 0 0.2; 100 90 100 -0.2 -0.2 5; 100 110 100 1 1 0.01;"
      "100 100 1e-9 0.05 0 1e-6";
  std::vector<Settings> cases;
  for (const char* type : {"f32", "f64"}) {
    cases.push_back({{"type", type}, {"options", edge_cases}});
    for (const char* n : {"1", "2", "3", "4", "5", "255", "1025", "100003"}) {
      cases.push_back({{"type", type}, {"n", n}, {"dividend", "0.02"}});
    }
  }
  return cases;
}

}  // namespace

Experiment options_experiment() {
  return {
      .name = "black-scholes",
      .label = "Black-Scholes",
      .lab = "Options",
      .summary = "Prices European calls and puts: one option, a table of them, or millions.",
      .parameters = parameters(),
      .presets = {{"At the money", {}},
                  {"In the money, with a dividend", {{"spot", "120"}, {"dividend", "0.03"}, {"years", "2"}}},
                  {"1,000 random options", {{"n", "1000"}}},
                  {"A million options", {{"n", "2^20"}}},
                  {"67 million, for a GPU", {{"n", "2^26"}}}},
      .make_problem = make_problem<OptionsProblem>,
      .verification = verification(),
      .report = {.quick = {{"n", "2^18"}}, .cpu = {{"n", "2^22"}}, .gpu = {{"n", "2^26"}}}};
}

}  // namespace gx::black_scholes
