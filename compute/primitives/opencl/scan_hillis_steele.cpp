#include "compute/primitives/hillis_steele.h"
#include "compute/primitives/opencl/operator_options.h"

namespace gx::primitives {
namespace {

Launch prepare(OpenClDevice& device, const ScanProblem& problem, Buffers& buffers) {
  const cl::Kernel kernel = device.kernel("compute/primitives/opencl/scan_hillis_steele.cl", "scan_pass",
                                          operator_options(problem));
  return hillis_steele(problem, buffers,
                       [&, kernel](const Buffer& from, const Buffer& to, Index stride, bool shift) {
                         device.launch(kernel, device.grid_for(problem.count), from, to, problem.count,
                                       stride, cl_int{shift ? 1 : 0});
                       });
}

}  // namespace

Kernel opencl_scan_hillis_steele() { return make_kernel(prepare, hillis_steele_info()); }

}  // namespace gx::primitives
