#include "compute/labs/gemm/parameters.h"

#include "compute/core/choice.h"
#include "compute/labs/gemm/issued_call.h"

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

ParameterSpec size(const char* name, const char* label, const char* initial, const char* help,
                   const char* section = "") {
  return {.name = name,
          .label = label,
          .initial = initial,
          .help = help,
          .range = {1, 0x1p24},
          .slider = {1, 4096},
          .logarithmic = true,
          .section = section};
}

ParameterSpec under(const char* section, ParameterSpec spec) {
  spec.section = section;
  if (spec.section == editing) spec.initial.clear();
  return spec;
}

ParameterSpec layout(const char* name, const char* label) {
  return choice(
      name, label,
      "Row-major keeps each row together in memory, as C and NumPy do. Column-major is Fortran's and "
      "BLAS's order.",
      {"row", "column"});
}

ParameterSpec factor(const char* name, const char* initial, const char* help) {
  return {.name = name,
          .label = name,
          .kind = ParameterKind::real,
          .initial = initial,
          .help = help,
          .range = {-1e30, 1e30},
          .slider = {-2, 2},
          .section = scaling};
}

ParameterSpec leading_dimension(const char* name) {
  return size(name, name, "",
              "The distance in memory from one of this matrix's rows to the next, or columns if it is "
              "column-major. More than their length makes it a sub-matrix of a wider one.",
              padding);
}

std::vector<ParameterSpec> call_edits() {
  const char* help =
      "Overrides this argument of the BLAS call. The result is checked against the call as issued.";
  return {under(editing, choice("call_first", "First operand", help, {"a", "b"})),
          under(editing, choice("call_transa", "transa", help, {"n", "t"})),
          under(editing, choice("call_transb", "transb", help, {"n", "t"})),
          size("call_m", "m", "", help, editing),
          size("call_n", "n", "", help, editing),
          size("call_k", "k", "", help, editing),
          size("call_lda", "lda", "", help, editing),
          size("call_ldb", "ldb", "", help, editing),
          size("call_ldc", "ldc", "", help, editing)};
}

/// In the window, a new problem brings its own call, and some choices undo others that they cannot go with.
void add_resets(ParameterSpec& spec) {
  if (spec.kind == ParameterKind::matrix || spec.kind == ParameterKind::real) return;
  if (spec.name != "type" && spec.name != "seed" && spec.name != "distribution")
    spec.resets = call_parameters();
  if (spec.name == "route") spec.resets.insert(spec.resets.end(), {"layout_c", "ldc", "mistake"});
  if (spec.name == "layout_c" || spec.name == "mistake") spec.resets.emplace_back("route");
}

}  // namespace

std::vector<ParameterSpec> gemm_parameters() {
  ParameterSpec start = matrix("c", "C", {"m", "n"});
  start.help = "C before the run, which beta scales. It sets the sizes.";
  start.section = scaling;
  ParameterSpec square = size("size", "Square size", "", "Sets m, n and k at once.", advanced);
  square.replaces = {"m", "n", "k"};
  ParameterSpec distribution = distribution_parameter();
  distribution.section = advanced;

  std::vector<ParameterSpec> specs{
      matrix("a", "A", {"m", "k"}),
      matrix("b", "B", {"k", "n"}),
      size("m", "Rows of C", "2", "The rows of C, and of A after any transpose."),
      size("n", "Columns of C", "4", "The columns of C, and of B after any transpose."),
      size("k", "Inner size", "3",
           "The columns of A and the rows of B, after any transposes: the length of each sum."),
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
      factor("alpha", "1", "Scales the product."),
      factor("beta", "0", "Scales what C held before, which is added. At 0, C is not read."),
      start,
      leading_dimension("lda"),
      leading_dimension("ldb"),
      leading_dimension("ldc"),
      distribution,
      square,
      seed_parameter()};
  std::ranges::for_each(specs, add_resets);
  const std::vector<ParameterSpec> edits = call_edits();
  specs.insert(std::ranges::find(specs, advanced, &ParameterSpec::section), edits.begin(), edits.end());
  return specs;
}

}  // namespace gx::gemm
