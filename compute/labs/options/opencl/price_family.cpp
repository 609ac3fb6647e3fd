#include "compute/labs/options/opencl/pricer.h"
#include "compute/labs/options/rungs.h"

namespace gx::options {
namespace {

Kernel pricing_kernel(KernelInfo info, const char* method, bool wide = true) {
  return {std::move(info), [=](Device& device, const Problem& problem, Buffers& buffers) -> Launch {
            const auto& pricing = dynamic_cast<const OptionsProblem&>(problem);
            return {[&, price = Pricer(dynamic_cast<OpenClDevice&>(device), pricing, method, wide)](Steps&) {
              price(buffers[OptionsProblem::inputs], buffers[OptionsProblem::values],
                    pricing.options.stride());
            }};
          }};
}

}  // namespace

Kernels opencl_price_family() {
  return {pricing_kernel(rung("scalar", {}, "A work-item for each option, with the built-in erfc."),
                         "by_erfc", false),
          pricing_kernel(rung("vector", {}, "Each work-item prices a vector of options, such as a float4."),
                         "by_erfc"),
          pricing_kernel(polynomial_rung(), "by_polynomial"),
          pricing_kernel(intrinsics_rung(), "by_intrinsics"),
          pricing_kernel(shared_density_rung(), "by_shared_density")};
}

}  // namespace gx::options
