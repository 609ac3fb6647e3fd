#include "compute/primitives/problem.h"

namespace gx::primitives {
namespace {

using Words = std::vector<std::string>;

Words types() { return {"i32", "u32", "i64", "f32", "f64"}; }

std::vector<ParameterSpec> parameters(const Words& operations) {
  return {
      {.name = "values",
       .label = "Values",
       .kind = ParameterKind::list,
       .help = "Your own input, with commas or spaces between the numbers. It sets the length.",
       .replaces = {"n", "distribution", "seed"}},
      {.name = "n",
       .label = "Length",
       .initial = "16",
       .unit = "elements",
       .help = "How many values to generate.",
       .range = {0, 0x1p36},
       .slider = {1, 0x1p28},
       .logarithmic = true},
      {.name = "op",
       .label = "Operator",
       .kind = ParameterKind::choice,
       .initial = "sum",
       .help =
           "Any associative operator can run in parallel. Integers wrap, and a NaN wins every comparison.",
       .choices = operations},
      {.name = "type",
       .label = "Type",
       .kind = ParameterKind::choice,
       .initial = "f32",
       .help = "Signed, unsigned or floating point, and its width in bits.",
       .choices = types()},
      distribution_parameter(),
      seed_parameter()};
}

std::vector<Settings> verification(const Words& operations) {
  std::vector<Settings> cases;
  for (const auto& type : types()) {
    for (const auto& op : operations) {
      for (const char* n : {"0", "1", "33", "2049", "70001"})
        cases.push_back({{"type", type}, {"op", op}, {"n", n}});
      cases.push_back({{"type", type}, {"op", op}, {"values", "3,9,2,9,2,0,5"}});
      if (!type.starts_with('f')) continue;
      for (const char* values : {"1,nan,3,nan", "-inf,-inf", "2,inf,-1"}) {
        cases.push_back({{"type", type}, {"op", op}, {"values", values}});
      }
    }
  }
  for (const char* type : {"i32", "f32"}) {
    for (const char* n : {"31", "32", "255", "256", "257", "2047", "2048", "4095", "4097", "2^22+3"}) {
      cases.push_back({{"type", type}, {"n", n}});
    }
  }
  return cases;
}

Settings one_to_eight(const char* op) {
  return {{"values", "1, 2, 3, 4, 5, 6, 7, 8"}, {"type", "i32"}, {"op", op}, {"distribution", "digits"}};
}

ReportSizes report_sizes() {
  return {.quick = {{"n", "2^20"}}, .cpu = {{"n", "2^24"}}, .gpu = {{"n", "2^28"}}};
}

}  // namespace

Experiment reduce_experiment() {
  const Words operations{"sum", "product", "min", "max", "argmax"};
  return {.name = "reduce",
          .label = "Reduce",
          .lab = "Primitives",
          .summary = "Combines an array into one value.",
          .parameters = parameters(operations),
          .presets = {{"Sum of 1 to 8", one_to_eight("sum")},
                      {"Product of 1 to 8", one_to_eight("product")},
                      {"The first maximum",
                       {{"values", "3, 9, 2, 7, 9, 4, 1, 6"},
                        {"type", "i32"},
                        {"op", "argmax"},
                        {"distribution", "digits"}}},
                      {"A million floats", {{"n", "2^20"}, {"distribution", "normal"}}},
                      {"268 million, for a GPU", {{"n", "2^28"}}}},
          .make_problem = make_problem<ReduceProblem>,
          .verification = verification(operations),
          .report = report_sizes()};
}

Experiment scan_experiment() {
  const Words operations{"sum", "product", "min", "max"};
  std::vector<ParameterSpec> specs = parameters(operations);
  specs.insert(specs.begin() + 2, {.name = "mode",
                                   .label = "Mode",
                                   .kind = ParameterKind::choice,
                                   .initial = "exclusive",
                                   .help = "Whether an output leaves out its own input, or includes it.",
                                   .choices = {"exclusive", "inclusive"}});
  std::vector<Settings> cases;
  for (Settings settings : verification(operations)) {
    cases.push_back(settings);
    settings["mode"] = "inclusive";
    cases.push_back(settings);
  }
  return {.name = "scan",
          .label = "Scan",
          .lab = "Primitives",
          .summary = "Gives each position the combination of all the values before it.",
          .parameters = specs,
          .presets = {{"Exclusive sum of 1 to 8", one_to_eight("sum")},
                      {"Running maximum",
                       {{"n", "24"}, {"op", "max"}, {"mode", "inclusive"}, {"distribution", "normal"}}},
                      {"A random walk", {{"n", "2^20"}, {"distribution", "normal"}}},
                      {"268 million, for a GPU", {{"n", "2^28"}}}},
          .make_problem = make_problem<ScanProblem>,
          .verification = cases,
          .report = report_sizes()};
}

}  // namespace gx::primitives
