#include "compute/labs/primitives/opencl/build_options.h"
#include "compute/labs/primitives/passes.h"

namespace gx::primitives {
namespace {

Launch prepare(OpenClDevice& device, const ScanProblem& problem, Buffers& buffers) {
  const cl::Kernel kernel = device.kernel("compute/labs/primitives/opencl/scan_passes.cl", "blelloch_pass",
                                          operator_options(problem));
  return blelloch(problem, buffers,
                  [&device, kernel](const Pass& pass, const Buffer& from, const Buffer& to) {
                    device.launch(kernel, device.grid_for(pass.items), pass, from, to);
                  });
}

}  // namespace

Kernel opencl_scan_blelloch() { return make_kernel(prepare, blelloch_info()); }

}  // namespace gx::primitives
