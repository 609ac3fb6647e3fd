#include "compute/labs/gemm/parameters.h"
#include "compute/labs/gemm/problem.h"

namespace gx::gemm {
namespace {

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
  std::vector<Settings> cases;
  for (const char* type : {"f32", "bf16"}) {
    std::vector each{shape(1, 1, 1),
                     shape(1, 67, 129),
                     shape(129, 1, 3),
                     shape(256, 128, 64),
                     shape(5, 3, 8193),
                     shape(701, 650, 603),
                     with(scaled, shape(640, 768, 577))};
    for (int mix = 0; mix < 8; ++mix)
      each.push_back(with(layouts(mix), mix < 4 ? aligned : with(odd, scaled)));
    each.push_back(with(odd, {{"trans_a", "true"}, {"trans_b", "true"}}));
    for (const Settings& settings : each) cases.push_back(with(settings, {{"type", type}}));
  }
  for (const int mix : {0, 7}) {
    cases.push_back(with(with(layouts(mix), scaled), shape(3, 1001, 333)));
    cases.push_back(with(with(layouts(mix), scaled), shape(1001, 4, 333)));
  }
  for (const char* type : {"f64", "tf32", "f16"}) cases.push_back(with(with(odd, scaled), {{"type", type}}));
  for (const char* route : {"op-t", "transpose-first"})
    cases.push_back(with(with(odd, scaled), {{"route", route}}));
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
          .parameters = gemm_parameters(),
          .presets = presets(),
          .make_problem = make_problem<GemmProblem>,
          .verification = verification(),
          .report = {.quick = {{"size", "256"}},
                     .cpu = {{"size", "1024"}},
                     .gpu = {{"size", "4096"}},
                     .size = "size",
                     .sweep = "32..{}:x2",
                     .further = {{{"size", "4096"}, {"type", "bf16"}},
                                 {{"m", "4001"}, {"n", "3003"}, {"k", "2049"}},
                                 {{"size", "1000"}},
                                 {{"m", "384"}, {"n", "96"}, {"k", "8192"}}}},
          .reference_source = "compute/labs/gemm/plain/gemm.h"};
}

}  // namespace gx::gemm
