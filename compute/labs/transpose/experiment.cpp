#include "compute/core/parameter_specs.h"
#include "compute/labs/transpose/problem.h"

namespace gx::transpose {
namespace {

ParameterSpec side(const char* name, const char* label, const char* help, const char* initial) {
  return size_parameter(name, label, help, {.initial = initial, .range = {1, 0x1p24}, .slider = {1, 8192}});
}

Settings shape(const char* rows, const char* columns) { return {{"rows", rows}, {"columns", columns}}; }

}  // namespace

Experiment transpose_experiment() {
  return {
      .name = "transpose",
      .label = "Transpose",
      .lab = "Matrices",
      .summary = "Turns rows into columns, which is a copy with one side's accesses out of order.",
      .parameters = {{.name = "a",
                      .label = "A",
                      .kind = ParameterKind::matrix,
                      .help = "The matrix as written, with semicolons between its rows. It sets the sizes.",
                      .replaces = {"rows", "columns", "distribution", "seed"}},
                     side("rows", "Rows", "The input's rows.", "4"),
                     side("columns", "Columns", "The input's columns.", "6"),
                     choice("type", "Type", "A matrix of your own takes f64 if f32 would round it.",
                            {"f32", "f64"}),
                     distribution_parameter(),
                     seed_parameter()},
      .presets = {{"4×6", {{"distribution", "ramp"}}},
                  {"Bank conflicts, 96×128",
                   {{"rows", "96"}, {"columns", "128"}, {"distribution", "ramp"}},
                   "banks"},
                  {"2048 square", shape("2048", "2048")},
                  {"8192 square, for a GPU", shape("8192", "8192")}},
      .make_problem = make_problem<TransposeProblem>,
      .verification = {shape("1", "1"),
                       shape("1", "257"),
                       shape("300", "1"),
                       shape("31", "33"),
                       shape("64", "128"),
                       shape("65", "191"),
                       shape("3", "70001"),
                       shape("1001", "777"),
                       {{"rows", "65"}, {"columns", "191"}, {"type", "f64"}},
                       {{"rows", "1001"}, {"columns", "777"}, {"type", "f64"}},
                       {{"a", "nan -0 1; inf -inf 2"}}},
      .report = {.quick = shape("1024", "1024"),
                 .cpu = shape("4096", "4096"),
                 .gpu = shape("8192", "8192"),
                 .size = "rows",
                 .sweep = "32..{}:x2"},
      .reference_source = "compute/labs/transpose/plain/transpose.h",
      .contract = &transpose_contract()};
}

}  // namespace gx::transpose
