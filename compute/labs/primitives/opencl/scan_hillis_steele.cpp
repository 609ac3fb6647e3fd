#include "compute/labs/primitives/opencl/build_options.h"
#include "compute/labs/primitives/passes.h"

namespace gx::primitives {
namespace {

Launch prepare(OpenClDevice& device, const ScanProblem& problem, Buffers& buffers) {
  const cl::Kernel kernel = device.kernel("compute/labs/primitives/opencl/scan_passes.cl",
                                          "hillis_steele_pass", operator_options(problem));
  return hillis_steele(problem, buffers,
                       [&device, kernel](const Pass& pass, const Buffer& from, const Buffer& to) {
                         device.launch(kernel, device.grid_for(pass.items), pass, from, to);
                       });
}

}  // namespace

Kernel opencl_scan_hillis_steele() { return make_kernel(prepare, hillis_steele_info()); }

}  // namespace gx::primitives
