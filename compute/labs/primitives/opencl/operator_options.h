#pragma once

#include <fmt/format.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/primitives/problem.h"

namespace gx::primitives {

/// The definitions that choose the problem's operator in operators.cl.
inline std::string operator_options(const CombineProblem& problem) {
  const std::string value = opencl_name(problem.type);
  std::string limits = "-DLOWEST=-INFINITY -DHIGHEST=INFINITY -DWRAPPING=" + value;
  if (problem.type == ElementType::i32) limits = "-DLOWEST=INT_MIN -DHIGHEST=INT_MAX -DWRAPPING=uint";
  if (problem.type == ElementType::u32) limits = "-DLOWEST=0 -DHIGHEST=UINT_MAX -DWRAPPING=uint";
  if (problem.type == ElementType::i64) limits = "-DLOWEST=LONG_MIN -DHIGHEST=LONG_MAX -DWRAPPING=ulong";
  return fmt::format("-DVALUE={} {} -DOP_{}", value, limits, name_of(problem.operation));
}

}  // namespace gx::primitives
