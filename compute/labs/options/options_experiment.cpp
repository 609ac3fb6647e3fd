#include "compute/core/combinations.h"
#include "compute/core/parameter_specs.h"
#include "compute/labs/options/options_problem.h"

namespace gx::options {
namespace {

std::vector<ParameterSpec> parameters() {
  std::vector<ParameterSpec> specs = field_parameters();
  specs.push_back(precision_parameter());
  specs.push_back(choice("greeks", "Greeks",
                         "Also finds delta, gamma, vega, theta and rho: eight more outputs.",
                         {"true", "false"}));
  std::ranges::move(
      list_parameters(Role::volatility,
                      "Columns such as spot, strike, years, rate, volatility and dividend. The "
                      "parameter of that name fills one that it lacks. Other columns are kept."),
      std::back_inserter(specs));
  ParameterSpec block_size =
      size_parameter("block_size", "Work-group size",
                     "The threads in a CUDA block or an OpenCL work-group. The default shrinks to what the "
                     "device allows. The CPU back end has no such thing.",
                     {.initial = "256", .range = {1, 1024}, .slider = {1, 1024}});
  block_size.is_group_size = true;
  specs.push_back(under(advanced, block_size));
  return specs;
}

std::vector<Preset> presets() {
  const Settings many{{"n", "2^22"}, {"greeks", "false"}};
  const Settings book{{"options",
                       "name spot strike years rate volatility;"
                       "MAR-80 100 80 0.25 4% 31%; MAR-90 100 90 0.25 4% 25%; MAR-100 100 100 0.25 4% 20%;"
                       "MAR-110 100 110 0.25 4% 18.5%; MAR-120 100 120 0.25 4% 20.5%;"
                       "DEC-80 100 80 1 4% 26%; DEC-90 100 90 1 4% 23.5%; DEC-100 100 100 1 4% 21.5%;"
                       "DEC-110 100 110 1 4% 20%; DEC-120 100 120 1 4% 19.5%"}};
  return {
      {"At the money", {}, "prices"},
      {"In the money, with a dividend", {{"spot", "120"}, {"dividend", "0.03"}, {"years", "2"}}, "prices"},
      {"A table of made-up options", book, "table"},
      {"1,000 random options", {{"n", "1000"}}, "prices"},
      {"The inputs of AMD's sample",
       {{"n", "2^18"}, {"distribution", "amd-sample"}, {"greeks", "false"}, {"block_size", "1"}},
       "table",
       "polynomial"},
      {"Is float4 faster than scalar?", many, "vectors"},
      {"What does double cost and buy?", many, "precision"},
      {"How good is the polynomial?", many, "accuracy"},
      {"67 million, for a GPU", {{"n", "2^26"}, {"greeks", "false"}}, "prices"}};
}

std::vector<Settings> verification() {
  constexpr const char* edge_cases =
      "spot strike years rate dividend volatility;"
      "100 100 0 0.05 0 0.2; 120 100 0 0.05 0 0.2; 80 100 2 0.05 0.01 0; 100 100 1 0.03 0.03 0;"
      "1e-9 1e12 1 0.05 0 0.2; 1e12 1e-9 1 0.05 0 0.2; 100 90 100 -0.2 -0.2 5; 100 110 100 1 1 0.01;"
      "100 100 1e-9 0.05 0 1e-6; 97 97 0 0 0 0; 1e12 1e-9 100 1 -0.2 1.8; 100 105.12711 1 0.05 0 0;"
      "100 100.001 1e-6 0 0 0.01; 1e-9 1e-9 0.5 -0.01 0.02 0.3";
  const SettingsList lengths =
      each("n", {"1", "2", "3", "4", "5", "255", "1025", "100003"}) * each("dividend", {"0.02"});
  const SettingsList blocks =
      each("n", {"331", "10007"}) * each("greeks", {"false"}) * each("block_size", {"1", "33", "256"});
  return each("type", {"f32", "f64"}) * (each("options", {edge_cases}) + lengths + blocks);
}

}  // namespace

Experiment options_experiment() {
  const auto prices_of = [](const char* n) { return Settings{{"n", n}, {"greeks", "false"}}; };
  return {.name = "black-scholes",
          .label = "Black-Scholes",
          .lab = "Options",
          .summary =
              "Prices European calls and puts, with their Greeks: one option, a table of them, or millions.",
          .parameters = parameters(),
          .presets = presets(),
          .make_problem = make_problem<OptionsProblem>,
          .verification = verification(),
          .report = {.quick = prices_of("2^18"),
                     .cpu = prices_of("2^22"),
                     .gpu = prices_of("2^26"),
                     .size = "n",
                     .sweep = "2^10..{}:x4",
                     .further = {{{"n", "2^25"}, {"greeks", "false"}, {"type", "f64"}}}},
          .reference_source = "compute/labs/options/plain/black_scholes.h",
          .contract = &options_contract()};
}

}  // namespace gx::options
