// How a user's kernel is called, and how each textbook rung becomes one.
#include "compute/core/contract.h"

#include <fmt/format.h>

#include "compute/labs/gemm/problem.h"

namespace gx::gemm {
namespace {

std::string refusal_of(const GemmProblem& problem) {
  if (problem.precision != Precision::f32) return "takes only type=f32";
  for (const Operand* operand : {&problem.a, &problem.b, &problem.c}) {
    if (operand->layout != Layout::row || operand->transpose || operand->storage() > operand->size())
      return "takes only row-major matrices, with no padding and no transposes";
  }
  if (problem.alpha != 1 || problem.beta != 0) return "takes only alpha=1 and beta=0";
  return problem.is_altered() ? "makes no BLAS call, and so takes no mistake" : "";
}

Call call_for(const Problem& any) {
  const auto& problem = dynamic_cast<const GemmProblem&>(any);
  const Index k = problem.a.columns;
  return {.arguments = {{"const float*", "a", Call::Slot{problem.a.slot}},
                        {"const float*", "b", Call::Slot{problem.b.slot}},
                        {"float*", "c", Call::Slot{problem.c.slot}},
                        {"int", "m", problem.c.rows},
                        {"int", "n", problem.c.columns},
                        {"int", "k", k}},
          .items_in_words = "(long)m * n",
          .allowance = {.sum_depth = k + 2},
          .refusal = refusal_of(problem)};
}

StarterParts starter_for(const Problem& /*problem*/, Backend backend, const std::string& rung) {
  const char* const in_cuda =
      "  multiply(a, b, c, m, n, k, /* alpha, beta */ 1.0f, 0.0f, /* strides */ k, 1, n, 1, n);\n";
  const char* const in_opencl =
      R"(  const long tiles = long{{(m + TILE_ROWS - 1) / TILE_ROWS}} * ((n + TILE_COLUMNS - 1) / TILE_COLUMNS);
  const long group = {};
  launch("gemm", tiles * group, group, a, b, c, m, n, k, /* alpha, beta */ 1.0f, 0.0f,
         /* strides */ long{{k}}, 1L, long{{n}}, 1L, long{{n}}, /* starts */ 0L, 0L, 0L);
)";
  return {
      .task = "// Write A · B to `c`, where `a` is m × k and `b` is k × n. All three are row-major.\n",
      .body = backend != Backend::opencl
                  ? in_cuda
                  : fmt::format(fmt::runtime(in_opencl),
                                rung.ends_with("-tiles") ? "ITEMS" : "TILE_ROWS * TILE_COLUMNS"),
      .replacements = {{"#ifndef UNROLL  // and may leave loops rolled, which is faster on a CPU",
                        "#ifdef DEVICE_IS_CPU  // where rolled loops are faster\n#define UNROLL\n#else"}}};
}

Settings shape(const char* m, const char* n, const char* k) { return {{"m", m}, {"n", n}, {"k", k}}; }

}  // namespace

const Contract& gemm_contract() {
  static const Contract contract{call_for,
                                 starter_for,
                                 shape("64", "64", "128"),
                                 {shape("1", "1", "1"), shape("1", "67", "129"), shape("129", "1", "3"),
                                  shape("35", "67", "19"), shape("64", "128", "64"), shape("5", "3", "2049"),
                                  shape("133", "261", "77"), shape("701", "650", "603")}};
  return contract;
}

}  // namespace gx::gemm
