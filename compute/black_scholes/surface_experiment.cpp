#include "compute/black_scholes/surface_problem.h"

namespace gx::black_scholes {
namespace {

ParameterSpec axis_parameter(const std::string& name, const char* label, const char* initial) {
  return {.name = name,
          .label = label,
          .kind = ParameterKind::choice,
          .initial = initial,
          .help = "The input that changes along this axis.",
          .choices = field_names(),
          .resets = {name + "_min", name + "_max"},
          .section = advanced};
}

ParameterSpec end_parameter(const char* name, const char* label) {
  return {.name = name,
          .label = label,
          .kind = ParameterKind::real,
          .help = "An end of the axis, in its input's unit. Unset, it follows that input's value.",
          .range = {-1, 1e12},
          .section = advanced};
}

std::vector<ParameterSpec> parameters() {
  std::vector<ParameterSpec> specs{
      {.name = "quantity",
       .label = "Price of the",
       .kind = ParameterKind::choice,
       .initial = "call",
       .help = "A call is the right to buy at the strike, and a put the right to sell.",
       .choices = {"call", "put"}}};
  specs.insert(specs.end(), field_parameters().begin(), field_parameters().end());
  specs.insert(specs.end(), {{.name = "resolution",
                              .label = "Points on each axis",
                              .initial = "201",
                              .help = "The surface prices this many options, squared.",
                              .range = {2, 32768},
                              .slider = {2, 2048},
                              .logarithmic = true},
                             axis_parameter("x", "Horizontal axis", "spot"),
                             end_parameter("x_min", "Left end"),
                             end_parameter("x_max", "Right end"),
                             axis_parameter("y", "Vertical axis", "years"),
                             end_parameter("y_min", "Bottom end"),
                             end_parameter("y_max", "Top end"),
                             precision_parameter()});
  specs.back().section = advanced;
  return specs;
}

std::vector<Settings> verification() {
  std::vector<Settings> cases;
  const auto names = field_names();
  for (const char* type : {"f32", "f64"}) {
    for (std::size_t x = 0; x < field_count; ++x) {
      cases.push_back({{"type", type},
                       {"x", names[x]},
                       {"y", names[(x + 1) % field_count]},
                       {"quantity", x % 2 == 0 ? "call" : "put"},
                       {"resolution", std::to_string(2 + 51 * x)}});
    }
  }
  return cases;
}

}  // namespace

Experiment surface_experiment() {
  // 301 points put a cell exactly on round values of both axes.
  const Settings spot_and_time{
      {"x_min", "50"}, {"x_max", "150"}, {"y_min", "0"}, {"y_max", "3"}, {"resolution", "301"}};
  Settings put = spot_and_time;
  put["quantity"] = "put";
  return {
      .name = "price-surface",
      .label = "Price surface",
      .lab = "Options",
      .summary = "Prices a grid of options over two of their inputs.",
      .parameters = parameters(),
      .presets = {{"Call over spot and time", spot_and_time},
                  {"Put over spot and time", put},
                  {"Call over strike and volatility",
                   {{"x", "strike"}, {"x_min", "50"}, {"x_max", "150"}, {"y", "volatility"}, {"y_max", "1"}}},
                  {"A coarse grid, with numbers", {{"resolution", "9"}}}},
      .make_problem = make_problem<SurfaceProblem>,
      .verification = verification(),
      .report = {.quick = {{"resolution", "256"}},
                 .cpu = {{"resolution", "1024"}},
                 .gpu = {{"resolution", "8192"}}}};
}

}  // namespace gx::black_scholes
