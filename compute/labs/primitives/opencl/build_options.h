#pragma once

#include <fmt/format.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/primitives/problem.h"

namespace gx::primitives {

/// The build options that operators.cl needs.
inline std::string operator_options(const CombineProblem& problem) {
  const std::string value = opencl_name(problem.type);
  std::string limits = "-DLOWEST=-INFINITY -DHIGHEST=INFINITY -DWRAPPING=" + value;
  if (problem.type == ElementType::i32) limits = "-DLOWEST=INT_MIN -DHIGHEST=INT_MAX -DWRAPPING=uint";
  if (problem.type == ElementType::u32) limits = "-DLOWEST=0 -DHIGHEST=UINT_MAX -DWRAPPING=uint";
  if (problem.type == ElementType::i64) limits = "-DLOWEST=LONG_MIN -DHIGHEST=LONG_MAX -DWRAPPING=ulong";
  return fmt::format("-DVALUE={} {} -DOP_{}", value, limits, name_of(problem.operation));
}

/// The type that sort_key.h works on.
inline std::string key_options(const SortProblem& problem) {
  return size_of(problem.type) == 4 ? "-DBITS=uint" : "-DBITS=ulong";
}

}  // namespace gx::primitives
