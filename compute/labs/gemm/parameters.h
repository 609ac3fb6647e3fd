#pragma once

#include "compute/core/parameters.h"

namespace gx::gemm {

std::vector<ParameterSpec> gemm_parameters();

}  // namespace gx::gemm
