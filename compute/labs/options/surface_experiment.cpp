#include "compute/core/parameter_specs.h"
#include "compute/labs/options/surface_problem.h"

namespace gx::options {
namespace {

ParameterSpec axis_parameter(const std::string& name, const char* label, const char* initial) {
  return {.name = name,
          .label = label,
          .kind = ParameterKind::choice,
          .initial = initial,
          .help = "The input that changes along this axis.",
          .choices = field_names(),
          .resets = {name + "_min", name + "_max"}};
}

ParameterSpec end_parameter(const char* name, const char* label) {
  return under(advanced, real_parameter(
                             name, label,
                             "An end of the axis, in its input's unit. Unset, it follows that input's value.",
                             {.range = {-1, 1e12}}));
}

std::vector<ParameterSpec> parameters() {
  std::vector<ParameterSpec> specs{
      choice("quantity", "Show", "The price of the call or of the put, or one of their Greeks.",
             quantity_names()),
      axis_parameter("x", "Against (x)", "spot"), axis_parameter("y", "And (y)", "years")};
  specs.insert(specs.end(), field_parameters().begin(), field_parameters().end());
  specs.insert(specs.end(),
               {under(advanced, size_parameter("resolution", "Points on each axis",
                                               "The surface prices this many options, squared.",
                                               {.initial = "201", .range = {2, 32768}, .slider = {2, 2048}})),
                end_parameter("x_min", "Start of x"), end_parameter("x_max", "End of x"),
                end_parameter("y_min", "Start of y"), end_parameter("y_max", "End of y"),
                under(advanced, precision_parameter())});
  return specs;
}

std::vector<Settings> verification() {
  std::vector<Settings> cases;
  const auto names = field_names();
  for (const char* type : {"f32", "f64"}) {
    for (std::size_t i = 0; i < quantity_count; ++i) {
      cases.push_back({{"type", type},
                       {"x", names[i % field_count]},
                       {"y", names[(i + 1) % field_count]},
                       {"quantity", quantity_names()[i]},
                       {"resolution", std::to_string(2 + 27 * i)}});
      // This grid has the payoff's corner, where gamma and theta are infinite.
      cases.push_back({{"type", type}, {"quantity", quantity_names()[i]}, {"resolution", "21"}});
    }
  }
  return cases;
}

}  // namespace

Experiment surface_experiment() {
  // Fixed ends, so that the axes stand still while a slider moves.
  const auto over_spot_and_time = [](const char* quantity, const char* first_time = "0",
                                     const char* last_time = "2") {
    return Settings{{"quantity", quantity},
                    {"x_min", "50"},
                    {"x_max", "150"},
                    {"y_min", first_time},
                    {"y_max", last_time}};
  };
  return {.name = "price-surface",
          .label = "Price surface",
          .lab = "Options",
          .summary = "A price or a Greek over a grid of two of the option's inputs.",
          .parameters = parameters(),
          .presets = {{"Call over spot and time", over_spot_and_time("call")},
                      {"Put over spot and time", over_spot_and_time("put")},
                      {"Delta sharpens into a step", over_spot_and_time("call_delta")},
                      {"Gamma peaks near expiry", over_spot_and_time("gamma", "0.04", "2.04")},
                      {"Theta: the cost of waiting", over_spot_and_time("call_theta", "0.04", "2.04")},
                      {"Vega over strike and volatility",
                       {{"quantity", "vega"},
                        {"x", "strike"},
                        {"x_min", "50"},
                        {"x_max", "150"},
                        {"y", "volatility"},
                        {"y_max", "0.5"}}},
                      {"A coarse grid, with numbers", {{"resolution", "9"}}, "map"}},
          .make_problem = make_problem<SurfaceProblem>,
          .verification = verification(),
          .report = {.quick = {{"resolution", "256"}},
                     .cpu = {{"resolution", "1024"}},
                     .gpu = {{"resolution", "4096"}},
                     .size = "resolution",
                     .sweep = "32..{}:x2"},
          .reference_source = "compute/labs/options/plain/black_scholes.h"};
}

}  // namespace gx::options
