#include "compute/core/combinations.h"
#include "compute/core/parameter_specs.h"
#include "compute/labs/gemm/issued_call.h"
#include "compute/labs/gemm/problem.h"

namespace gx::gemm {
namespace {

constexpr const char* scaling = "Transposes and scaling";
constexpr const char* padding = "Sub-matrices";
constexpr const char* editing = "Edit the call";

ParameterSpec matrix(const char* name, const char* label, std::vector<std::string> replaces) {
  replaces.insert(replaces.end(), {"size", "distribution", "seed"});
  return {.name = name,
          .label = label,
          .kind = ParameterKind::matrix,
          .help = "The matrix as written, with semicolons between its rows. It sets the sizes.",
          .replaces = std::move(replaces)};
}

ParameterSpec size(const char* name, const char* label, const char* help, const char* initial = "") {
  return size_parameter(name, label, help, {.initial = initial, .range = {1, 0x1p24}, .slider = {1, 4096}});
}

ParameterSpec layout(const char* name, const char* label) {
  return choice(
      name, label,
      "Row-major keeps each row together in memory, as C and NumPy do. Column-major is Fortran's and "
      "BLAS's order.",
      {"row", "column"});
}

ParameterSpec factor(const char* name, const char* initial, const char* help) {
  return real_parameter(name, name, help, {.initial = initial, .range = {-1e30, 1e30}, .slider = {-2, 2}});
}

ParameterSpec leading_dimension(const char* name) {
  return under(padding,
               size(name, name,
                    "The distance in memory from one of this matrix's rows to the next, or columns if it is "
                    "column-major. More than their length makes it a sub-matrix of a wider one."));
}

std::vector<ParameterSpec> call_edits() {
  const char* help =
      "Overrides this argument of the BLAS call. The result is checked against the call as issued.";
  std::vector edits{choice("call_first", "First operand", help, {"a", "b"}),
                    choice("call_transa", "transa", help, {"n", "t"}),
                    choice("call_transb", "transb", help, {"n", "t"})};
  for (const char* argument : {"m", "n", "k", "lda", "ldb", "ldc"})
    edits.push_back(size((std::string("call_") + argument).c_str(), argument, help));
  for (ParameterSpec& edit : edits) {
    edit.section = editing;
    edit.initial.clear();  // unset, so that the right call stands
  }
  return edits;
}

/// In the window, a new problem brings its own call, and some choices undo others that they cannot go with.
void add_resets(ParameterSpec& spec) {
  if (spec.kind == ParameterKind::matrix || spec.kind == ParameterKind::real) return;
  if (spec.name != "type" && spec.name != "seed" && spec.name != "distribution")
    spec.resets = call_parameters();
  if (spec.name == "route") spec.resets.insert(spec.resets.end(), {"layout_c", "ldc", "mistake"});
  if (spec.name == "layout_c" || spec.name == "mistake") spec.resets.emplace_back("route");
}

std::vector<ParameterSpec> parameters() {
  ParameterSpec start = matrix("c", "C", {"m", "n"});
  start.help = "C before the run, which beta scales. It sets the sizes.";
  ParameterSpec square = size("size", "Square size", "Sets m, n and k at once.");
  square.replaces = {"m", "n", "k"};

  std::vector<ParameterSpec> specs{
      matrix("a", "A", {"m", "k"}),
      matrix("b", "B", {"k", "n"}),
      size("m", "Rows of C", "The rows of C, and of A after any transpose.", "2"),
      size("n", "Columns of C", "The columns of C, and of B after any transpose.", "4"),
      size("k", "Inner size",
           "The columns of A and the rows of B, after any transposes: the length of each sum.", "3"),
      layout("layout_a", "A in memory"),
      layout("layout_b", "B in memory"),
      layout("layout_c", "C in memory"),
      choice("type", "Type", "What A and B are rounded to. The sums and C are f32, unless this is f64.",
             {"f32", "f64", "tf32", "f16", "bf16"}),
      choice(
          "route", "Route",
          "How row-major data gets through a column-major library. swap: B goes first, which gives Cᵀ. op-t: "
          "OP_T turns each operand, which leaves C column-major. transpose-first: the device makes "
          "column-major copies.",
          {"swap", "op-t", "transpose-first"}),
      choice(
          "mistake", "Mistake",
          "Issues a wrong call. unswapped: every buffer is passed as if it were column-major. m-n-exchanged: "
          "just that. wrong-ld: A's leading dimension is its other size. padding-ignored: each leading "
          "dimension is the matrix's own width. c-misread: C is written in one order and read in the other.",
          {"none", "unswapped", "m-n-exchanged", "wrong-ld", "padding-ignored", "c-misread"}),
      under(scaling, choice("trans_a", "Transpose A", "The product takes Aᵀ.", {"false", "true"})),
      under(scaling, choice("trans_b", "Transpose B", "The product takes Bᵀ.", {"false", "true"})),
      under(scaling, factor("alpha", "1", "Scales the product.")),
      under(scaling, factor("beta", "0", "Scales what C held before, which is added. At 0, C is not read.")),
      under(scaling, start),
      leading_dimension("lda"),
      leading_dimension("ldb"),
      leading_dimension("ldc"),
      under(advanced, distribution_parameter()),
      under(advanced, square),
      seed_parameter()};
  std::ranges::for_each(specs, add_resets);
  const std::vector<ParameterSpec> edits = call_edits();
  specs.insert(std::ranges::find(specs, advanced, &ParameterSpec::section), edits.begin(), edits.end());
  return specs;
}

/// Where both set a parameter, the changes win.
Settings with(const Settings& base, Settings changes) {
  changes.insert(base.begin(), base.end());
  return changes;
}

Settings shape(Index m, Index n, Index k) {
  return {{"m", std::to_string(m)}, {"n", std::to_string(n)}, {"k", std::to_string(k)}};
}

Settings typed(const char* a, const char* b) { return {{"a", a}, {"b", b}, {"distribution", "digits"}}; }

std::vector<Preset> presets() {
  const Settings example = typed("5 3 7; 6 0 5", "1 5 3 0; 1 5 2 9; 9 4 9 7");
  const Settings padded = with(example, {{"lda", "5"}, {"ldb", "5"}, {"ldc", "6"}});
  const Settings square = typed("1 2 0; 4 3 1; 2 0 5", "3 1 4; 0 2 1; 5 0 2");
  const Settings tall = typed("5 3; 7 6; 1 2", "1 5; 3 2");
  return {
      {"2×3 by 3×4, row-major", example},
      {"The same, column-major",
       with(example, {{"layout_a", "column"}, {"layout_b", "column"}, {"layout_c", "column"}})},
      {"Sub-matrices of wider ones", padded, "layout"},
      {"2 · Aᵀ · B + C",
       with(example, {{"a", "5 6; 3 0; 7 5"},
                      {"trans_a", "true"},
                      {"alpha", "2"},
                      {"beta", "1"},
                      {"c", "100 200 300 400; 500 600 700 800"}}),
       "call"},
      {"Mistake: operands not swapped", with(example, {{"mistake", "unswapped"}}), "mistake"},
      {"Mistake: not swapped, square", with(square, {{"mistake", "unswapped"}}), "mistake"},
      {"Mistake: m and n exchanged", with(tall, {{"mistake", "m-n-exchanged"}, {"ldb", "3"}, {"ldc", "3"}}),
       "mistake"},
      {"Mistake: wrong leading dimension", with(tall, {{"mistake", "wrong-ld"}, {"lda", "4"}}), "mistake"},
      {"Mistake: padding ignored", with(padded, {{"mistake", "padding-ignored"}}), "mistake"},
      {"Mistake: C read in the wrong order", with(square, {{"mistake", "c-misread"}}), "mistake"},
      {"Three routes, 768×256 by 256×512", shape(768, 512, 256), "routes"},
      {"Tiles of 256×64 by 64×128", shape(256, 128, 64), "tiles"},
      {"What bf16 loses", with(shape(192, 256, 128), {{"type", "bf16"}}), "result"},
      {"1024 square", {{"size", "1024"}}},
      {"4096 square, for a GPU", {{"size", "4096"}}},
      {"4096 square in bf16, for a GPU", {{"size", "4096"}, {"type", "bf16"}}}};
}

/// Bit i of `mix` makes A, B or C column-major.
Settings layouts(int mix) {
  const auto layout = [mix](int bit) { return (mix & bit) == 0 ? "row" : "column"; };
  return {{"layout_a", layout(1)}, {"layout_b", layout(2)}, {"layout_c", layout(4)}};
}

std::vector<Settings> verification() {
  const Settings scaled{{"alpha", "-0.75"}, {"beta", "1.5"}};
  const Settings odd = with(shape(133, 261, 77), {{"lda", "135"}, {"ldb", "263"}, {"ldc", "267"}});
  const Settings aligned = with(shape(260, 136, 204), {{"lda", "264"}, {"ldb", "208"}, {"ldc", "272"}});
  SettingsList shapes{shape(1, 1, 1),
                      shape(1, 67, 129),
                      shape(129, 1, 3),
                      shape(256, 128, 64),
                      shape(5, 3, 8193),
                      shape(701, 650, 603),
                      with(scaled, shape(640, 768, 577))};
  for (int mix = 0; mix < 8; ++mix)
    shapes.push_back(with(layouts(mix), mix < 4 ? aligned : with(odd, scaled)));
  shapes.push_back(with(odd, {{"trans_a", "true"}, {"trans_b", "true"}}));
  const SettingsList rarer =
      each("type", {"f64", "tf32", "f16"}) + each("route", {"op-t", "transpose-first"});
  const SettingsList thin{with(scaled, shape(3, 1001, 333)), with(scaled, shape(1001, 4, 333))};
  SettingsList cases = each("type", {"f32", "bf16"}) * shapes + SettingsList{layouts(0), layouts(7)} * thin +
                       rarer * SettingsList{with(odd, scaled)};
  for (int mix = 0; mix < 4; ++mix)
    cases = cases + each("type", {"f64", "tf32", "f16"}) * SettingsList{with(layouts(mix), aligned)};
  // Small enough for the simulator.
  const Settings small = with(with(shape(35, 67, 19), scaled), {{"lda", "37"}, {"ldb", "69"}, {"ldc", "71"}});
  for (int mix = 0; mix < 8; ++mix) cases.push_back(with(layouts(mix), small));
  cases = cases + (rarer + each("type", {"bf16"})) * SettingsList{small};
  for (const Preset& preset : presets()) {
    if (preset.settings.contains("mistake")) cases.push_back(preset.settings);
  }
  return cases;
}

}  // namespace

Experiment gemm_experiment() {
  return {.name = "gemm",
          .label = "GEMM",
          .lab = "Matrices",
          .summary = "Multiplies matrices of either layout through a column-major library, with no copy.",
          .parameters = parameters(),
          .presets = presets(),
          .make_problem = make_problem<GemmProblem>,
          .verification = verification(),
          .report = {.quick = {{"size", "256"}},
                     .cpu = {{"size", "1024"}},
                     .gpu = {{"size", "4096"}},
                     .size = "size",
                     .sweep = "32..{}:x2",
                     .further = {{{"size", "4096"}, {"type", "bf16"}},
                                 {{"size", "4096"}, {"type", "tf32"}},
                                 {{"size", "4096"}, {"type", "f64"}},
                                 {{"m", "4001"}, {"n", "3003"}, {"k", "2049"}},
                                 {{"size", "1000"}},
                                 {{"m", "384"}, {"n", "96"}, {"k", "8192"}}}},
          .reference_source = "compute/labs/gemm/plain/gemm.h",
          .contract = &gemm_contract()};
}

}  // namespace gx::gemm
