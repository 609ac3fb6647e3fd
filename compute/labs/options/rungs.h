// The rungs that are the same on several back ends.
#pragma once

#include "compute/core/kernel.h"
#include "compute/labs/options/options_problem.h"

namespace gx::options {

/// `method` names a by_*.h.
inline KernelInfo rung(const char* name, const std::string& method, const char* idea,
                       double approximation = 0) {
  return {.experiment = "black-scholes",
          .name = name,
          .idea = idea,
          .main_source = method.empty() ? "" : "compute/labs/options/" + method + ".h",
          .approximation = approximation};
}

/// A price has two tails, and each may be off by 7.5e-8.
inline KernelInfo polynomial_rung() {
  return rung("polynomial", "by_polynomial",
              "Vectors, with Abramowitz and Stegun's polynomial for erfc. It may add 1.5e-7 to the error.",
              1.5e-7);
}

inline KernelInfo intrinsics_rung() {
  KernelInfo info = rung(
      "intrinsics", "by_intrinsics",
      "The polynomial, with the hardware's rough exp, log and division. It may add 2e-5 to the error.", 2e-5);
  info.limit = [](const Problem& problem) {
    return dynamic_cast<const OptionsProblem&>(problem).options.type == ElementType::f32
               ? ""
               : "exists for f32 only";
  };
  return info;
}

inline KernelInfo shared_density_rung() {
  return rung("shared-density", "by_shared_density",
              "Vectors, with one exponential for both tails. As accurate as erfc, with less work.");
}

inline KernelInfo newton_rung() {
  return {.experiment = "implied-vol",
          .name = "newton",
          .idea = "Newton's method on the logarithm of the time value, kept inside a bracket.",
          .main_source = "compute/labs/options/formula/newton.h"};
}

}  // namespace gx::options
