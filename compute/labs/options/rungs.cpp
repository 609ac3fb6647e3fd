#include "compute/labs/options/rungs.h"

#include "compute/labs/options/options_problem.h"

namespace gx::options {

KernelInfo pricing_rung(const char* name, const char* idea, const char* source) {
  return {.experiment = "black-scholes", .name = name, .idea = idea, .main_source = source};
}

KernelInfo polynomial_rung(const char* source) {
  KernelInfo info = pricing_rung(
      "polynomial",
      "Vectors, with Abramowitz and Stegun's polynomial for erfc. It may add 1.5e-7 to the error.", source);
  info.approximation = 1.5e-7;  // a price has two tails, and each may be off by 7.5e-8
  return info;
}

KernelInfo intrinsics_rung(const char* source) {
  KernelInfo info = pricing_rung(
      "intrinsics",
      "The polynomial, with the hardware's rough exp, log and division. It may add 2e-5 to the error.",
      source);
  info.approximation = 2e-5;
  info.limit = [](const Problem& problem) {
    return dynamic_cast<const OptionsProblem&>(problem).options.type == ElementType::f32
               ? ""
               : "exists for f32 only";
  };
  return info;
}

KernelInfo shared_density_rung() {
  return pricing_rung("shared-density",
                      "Vectors, with one exponential for both tails. As accurate as erfc, with less work.",
                      "compute/labs/options/formula/by_shared_density.h");
}

KernelInfo grid_rung(const char* idea) {
  return {.experiment = "price-surface", .name = "grid", .idea = idea};
}

KernelInfo newton_rung() {
  return {.experiment = "implied-vol",
          .name = "newton",
          .idea = "Newton's method on the logarithm of the time value, kept inside a bracket.",
          .main_source = "compute/labs/options/formula/newton.h"};
}

}  // namespace gx::options
