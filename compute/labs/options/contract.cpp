// How a user's kernel is called, and how each textbook rung becomes one.
#include "compute/core/contract.h"

#include <fmt/format.h>

#include "compute/labs/options/options_problem.h"
#include "compute/labs/options/rungs.h"

namespace gx::options {
namespace {

constexpr const char* task =
    R"(// `inputs` has a row of n numbers for each of spot, strike, years, rate, volatility and dividend. If
// `shares_dividend`, the last row is missing, and all options have `dividend`. n is a multiple of 4.
// Write a row of n to `outputs` for the call and one for the put. Unless greeks=false, eight follow: the two
// deltas, gamma, vega, the two thetas and the two rhos, with the call's first.
)";

Call call_for(const Problem& any) {
  const auto& problem = dynamic_cast<const OptionsProblem&>(any);
  const std::string type = type_in_source(problem.options.type);
  // As much as the roughest of our own rungs for that type may add.
  const KernelInfo roughest =
      problem.options.type == ElementType::f32 ? intrinsics_rung("") : polynomial_rung("");
  return {.arguments = {{"const " + type + "*", "inputs", Call::Slot{OptionsProblem::inputs}},
                        {type + "*", "outputs", Call::Slot{OptionsProblem::values}},
                        {"int", "n", problem.options.stride()},
                        {"int", "shares_dividend", Index{problem.shared_dividend() ? 1 : 0}},
                        {type, "dividend", problem.options.at(dividend, 0)}},
          .items_in_words = "n",
          .allowance = {.approximation = roughest.approximation},
          .refusal = problem.options.stride() > INT32_MAX ? "takes fewer than 2^31 options" : ""};
}

StarterParts starter_for(const Problem& any, Backend backend, const std::string& rung) {
  const auto& problem = dynamic_cast<const OptionsProblem&>(any);
  const std::string type = type_in_source(problem.options.type);
  const std::string rows = fmt::format(
      "#define OUTPUT_ROWS {}  // 10 with the Greeks, and 2 for greeks=false", problem.value_rows());
  const std::string threads = fmt::format("#define THREADS {}\n", problem.block_size);
  if (backend != Backend::opencl) {
    return {task, rows + "\n" + threads,
            fmt::format("  price_all<{}, OUTPUT_ROWS>(inputs, outputs, n, shares_dividend, dividend, "
                        "THREADS, nullptr);\n",
                        type)};
  }
  return {task,
          threads,
          fmt::format("  const long items = n{};\n  launch(\"price_options\", items, THREADS, inputs, "
                      "outputs, items, shares_dividend, dividend);\n",
                      rung == "scalar" ? "" : " / 4"),
          {{"#define REAL float", "#define REAL " + type},
           {"#define VECTOR float", "#define VECTOR " + type},
           {"#define OUTPUT_ROWS 10", rows}}};
}

}  // namespace

const Contract& options_contract() {
  static const Contract contract{
      call_for,
      starter_for,
      {{"n", "1000"}},
      each("n", {"1", "3", "5", "255", "1025", "100003"}) * each("dividend", {"0.02"})};
  return contract;
}

}  // namespace gx::options
