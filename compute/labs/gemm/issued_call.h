#pragma once

#include "compute/labs/gemm/problem.h"

namespace gx::gemm {

/// The problem's right call, changed by its mistake and then by the call_ parameters, which it fills in.
/// Throws InputError for a call that BLAS would reject, or that would leave a buffer.
BlasCall issued_call(const GemmProblem& problem, Parameters& parameters);

/// By BLAS's names for them, in its order.
Fields call_arguments(const GemmProblem& problem, const BlasCall& call);

/// The parameters that edit a call's arguments.
const std::vector<std::string>& call_parameters();

}  // namespace gx::gemm
