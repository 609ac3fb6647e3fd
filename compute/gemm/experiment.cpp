#include "compute/gemm/problem.h"

namespace gx::gemm {
namespace {

ParameterSpec matrix_parameter(const char* name, const char* label, std::vector<std::string> replaces) {
  replaces.insert(replaces.end(), {"size", "distribution", "seed"});
  return {.name = name,
          .label = label,
          .kind = ParameterKind::matrix,
          .help = "The matrix as written, with semicolons between its rows. It sets the sizes.",
          .replaces = std::move(replaces)};
}

ParameterSpec size_parameter(const char* name, const char* label, const char* initial, const char* help) {
  return {.name = name,
          .label = label,
          .initial = initial,
          .help = help,
          .range = {1, 0x1p24},
          .slider = {1, 4096},
          .logarithmic = true};
}

ParameterSpec layout_parameter(const char* name, const char* label) {
  return {.name = name,
          .label = label,
          .kind = ParameterKind::choice,
          .initial = "row",
          .help =
              "Row-major keeps each row together in memory, as C and NumPy do. Column-major is Fortran's and "
              "BLAS's order.",
          .choices = {"row", "column"}};
}

std::vector<ParameterSpec> parameters() {
  ParameterSpec size = size_parameter("size", "Square size", "", "Sets m, n and k at once.");
  size.replaces = {"m", "n", "k"};
  size.advanced = true;
  return {
      matrix_parameter("a", "A", {"m", "k"}),
      matrix_parameter("b", "B", {"k", "n"}),
      size_parameter("m", "Rows of A", "2", "The rows of A, and so of C."),
      size_parameter("n", "Columns of B", "4", "The columns of B, and so of C."),
      size_parameter("k", "Inner size", "3", "The columns of A and the rows of B: the length of each sum."),
      layout_parameter("layout_a", "A in memory"),
      layout_parameter("layout_b", "B in memory"),
      layout_parameter("layout_c", "C in memory"),
      distribution_parameter(),
      size,
      {.name = "type",
       .label = "Type",
       .kind = ParameterKind::choice,
       .initial = "f32",
       .help = "The type of the elements and of their sums.",
       .choices = {"f32"},
       .advanced = true},
      seed_parameter()};
}

Settings shape(const char* m, const char* n, const char* k) { return {{"m", m}, {"n", n}, {"k", k}}; }

std::vector<Settings> verification() {
  std::vector<Settings> cases{shape("1", "1", "1"),      shape("1", "67", "129"), shape("129", "1", "3"),
                              shape("256", "128", "64"), shape("5", "3", "8193"), shape("701", "650", "603")};
  for (int layouts = 0; layouts < 8; ++layouts) {
    Settings& settings = cases.emplace_back(shape("33", "65", "17"));
    for (int matrix = 0; matrix < 3; ++matrix) {
      settings[std::string("layout_") + "abc"[matrix]] = (layouts >> matrix) % 2 == 0 ? "row" : "column";
    }
  }
  return cases;
}

}  // namespace

Experiment gemm_experiment() {
  const Settings example{
      {"a", "5 3 7; 6 0 5"}, {"b", "1 5 3 0; 1 5 2 9; 9 4 9 7"}, {"distribution", "digits"}};
  const auto example_with = [&](Settings settings) {
    settings.insert(example.begin(), example.end());
    return settings;
  };
  return {
      .name = "gemm",
      .label = "GEMM",
      .lab = "Matrices",
      .summary = "Multiplies matrices of either layout through a column-major library, with no copy.",
      .parameters = parameters(),
      .presets = {{"2×3 by 3×4, row-major", example},
                  {"The same, column-major",
                   example_with({{"layout_a", "column"}, {"layout_b", "column"}, {"layout_c", "column"}})},
                  {"Row-major in, column-major out", example_with({{"layout_c", "column"}})},
                  {"256×64 by 64×128", shape("256", "128", "64")},
                  {"1024 square", {{"size", "1024"}}},
                  {"4096 square, for a GPU", {{"size", "4096"}}}},
      .make_problem = make_problem<GemmProblem>,
      .verification = verification(),
      .report = {.quick = {{"size", "256"}}, .cpu = {{"size", "1024"}}, .gpu = {{"size", "4096"}}}};
}

}  // namespace gx::gemm
