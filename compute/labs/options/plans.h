// The runs behind the views that compare pricing kernels.
#pragma once

#include "compute/core/result.h"

namespace gx::options {

/// A few options would time only the launch, so in these plans random ones stand in for them.
bool is_too_small_to_time(const Result& result);
bool has_intrinsics(const Result& result);

inline constexpr std::array vectors_kernels{"scalar", "vector"};
std::vector<int> group_sizes(const Result& result);

std::vector<Variation> accuracy_plan(const Result& result);
std::vector<Variation> precision_plan(const Result& result);
/// Each of the two kernels at each group size.
std::vector<Variation> vectors_plan(const Result& result);
std::vector<Variation> job_methods_plan(const Result& result);

}  // namespace gx::options
