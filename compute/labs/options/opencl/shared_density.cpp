#include "compute/labs/options/opencl/pricer.h"
#include "compute/labs/options/rungs.h"

namespace gx::options {

Kernel opencl_shared_density() { return pricing_kernel(shared_density_rung(), Pricer::tuned_source, true); }

}  // namespace gx::options
