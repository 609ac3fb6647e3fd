#include "compute/labs/options/opencl/pricer.h"
#include "compute/labs/options/rungs.h"

namespace gx::options {
namespace {

Kernel textbook(KernelInfo info, bool in_vectors = true) {
  info.is_textbook = true;
  return pricing_kernel(info, info.main_source, in_vectors);
}

}  // namespace

Kernels opencl_textbook_family() {
  return {textbook(pricing_rung("scalar", "A work-item for each option, with the built-in erfc.",
                                "compute/labs/options/opencl/scalar.cl"),
                   false),
          textbook(pricing_rung("vector", "Each work-item prices a vector of options, such as a float4.",
                                "compute/labs/options/opencl/vector.cl")),
          textbook(polynomial_rung("compute/labs/options/opencl/polynomial.cl")),
          textbook(intrinsics_rung("compute/labs/options/opencl/intrinsics.cl"))};
}

}  // namespace gx::options
