#include <fmt/format.h>

#include "compute/core/combinations.h"
#include "compute/core/parameter_specs.h"
#include "compute/labs/options/implied_problem.h"
#include "compute/labs/options/reference.h"

namespace gx::options {
namespace {

std::vector<ParameterSpec> parameters() {
  std::vector<ParameterSpec> specs = field_parameters();
  specs.erase(specs.begin() + volatility);
  specs.insert(
      specs.begin(),
      {real_parameter("price", "Quoted price", "What the option trades at.",
                      {.initial = "10", .unit = "currency", .range = {-1e15, 1e15}, .slider = {0, 50}}),
       choice("side", "Of the", "Whether that is the price of the call or of the put.", {"call", "put"})});
  specs.push_back(precision_parameter());
  std::ranges::move(
      list_parameters(
          Role::price,
          "An exchange's chain, or columns such as spot, strike, years, rate, price, dividend and "
          "side. The parameter of that name fills one that it lacks. Other columns are kept."),
      std::back_inserter(specs));
  // Most people come here with a chain, and its date goes with it.
  std::ranges::stable_partition(
      specs, [](const ParameterSpec& spec) { return spec.name == "options" || spec.name == "date"; });
  return specs;
}

/// Quotes to the cent, at or out of the money, from a smile that flattens with time as markets' do.
std::string made_up_quotes() {
  std::string table = "spot strike years rate side price";
  for (const double time : {0.25, 1.0, 3.0}) {
    for (int exercise = 75; exercise <= 125; exercise += 5) {
      const double distance = std::log(exercise / 100.0) / std::sqrt(time);
      const Option option{100, 1.0 * exercise, time, 0.04, 0.2 - 0.1 * distance + 0.35 * distance * distance,
                          0};
      for (const Quantity side : {put_price, call_price}) {
        if (side == put_price ? exercise > 100 : exercise < 100) continue;
        table += fmt::format("; 100 {} {} 0.04 {} {:.2f}", exercise, time, name_of(side).name,
                             reference(option, ElementType::f64).quantities.at(side).value);
      }
    }
  }
  return table + "; 100 70 1 0.04 call 30.50";  // under the bound
}

std::vector<Settings> verification() {
  constexpr const char* edge_cases =
      "spot strike years rate dividend side price;"
      "100 100 1 0.05 0 call 10.4506; 100 100 0 0.05 0 call 1; 100 80 1 0.05 0 call 20;"
      " 100 80 1 0.05 0 call 101;100 120 1 0.05 0 call 0; 100 120 1 0.05 0 put -1;"
      " 100 120 1 -0.02 0.03 put 121; 100 500 0.1 0 0 call 1e-20;100 100 1 0 0 put 0.001;"
      " 100 100 30 0.08 0 call 99.99; 1e-9 2e-9 1 0 0 call 1e-11; 1e12 9e11 2 0 0 put 1e10;"
      "120 100 1 0 0 call 20; 100 100 1e-6 0.05 0 put 0.008; 100 100.2 1e-4 0 0 call 1e-12;"
      " 100 100 1 0 0 call 100";
  const SettingsList drawn =
      each("side", {"call", "put"}) * each("n", {"1", "5", "20011"}) * each("dividend", {"0.02"});
  return each("type", {"f32", "f64"}) * (each("options", {edge_cases}) + drawn);
}

}  // namespace

Experiment implied_experiment() {
  return {.name = "implied-vol",
          .label = "Implied volatility",
          .lab = "Options",
          .summary = "Finds the volatility that gives each quoted price, or says why there is none.",
          .parameters = parameters(),
          .presets = {{"A smile from made-up quotes", {{"options", made_up_quotes()}}},
                      {"One quote", {{"price", "10.45"}}},
                      {"A price that allows arbitrage", {{"strike", "80"}, {"price", "20"}}},
                      {"A million random quotes", {{"n", "2^20"}}}},
          .make_problem = make_problem<ImpliedProblem>,
          .verification = verification(),
          .report = {.quick = {{"n", "2^16"}},
                     .cpu = {{"n", "2^20"}},
                     .gpu = {{"n", "2^22"}},
                     .size = "n",
                     .sweep = "2^10..{}:x4"},
          .reference_source = "compute/labs/options/reference.cpp"};
}

}  // namespace gx::options
