#pragma once

#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/options/batch.h"

namespace gx::options {

/// The fastest rung, for the pricing job to call.
void price_on_gpu(CudaDevice& device, const OptionsProblem& problem, const Batch& batch);

}  // namespace gx::options
