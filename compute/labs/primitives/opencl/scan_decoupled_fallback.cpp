#include "compute/labs/primitives/opencl/scan_decoupled_fallback.h"

#include "compute/labs/primitives/last_pass.h"
#include "compute/labs/primitives/opencl/operator_options.h"

namespace gx::primitives {
namespace {

/// Of 16 bytes, for each work-item.
constexpr Index vectors = 17;

template <bool backwards>
Launch prepare(OpenClDevice& device, const ScanProblem& problem, Buffers& buffers) {
  const bool is_gpu = device.info().is_gpu;
  const Index group_items = std::min<Index>(is_gpu ? 128 : 64, device.group_size());
  const Index status_bytes = is_gpu ? 32 : 16;
  const cl::Kernel kernel = device.kernel(
      "compute/labs/primitives/opencl/scan_decoupled_fallback.cl", "scan_tiles",
      fmt::format("{} -DGROUP_ITEMS={} -DVECTORS={} -DSTATUS_BYTES={} -DIS_GPU={:d} -DIS_NVIDIA={:d}",
                  operator_options(problem), group_items, vectors, status_bytes, is_gpu,
                  device.nvidia_capability() > 0));
  const Index tiles = divide_up(problem.count * size_of(problem.type), group_items * vectors * 16);
  const Buffer& statuses = buffers.scratch(tiles * status_bytes);
  const auto run = [=, &device, &problem, &buffers, &statuses](Steps&) {
    if (tiles > 1) device.fill(statuses, 0);  // nothing reads the last tile's
    device.launch(kernel, {tiles, group_items}, buffers[ScanProblem::input], buffers[ScanProblem::output],
                  statuses, problem.count, cl_int{problem.inclusive}, cl_int{backwards});
  };
  return {.run = run, .sum_depth = tiles + 100};  // at worst a total is handed through every tile
}

KernelInfo info() {
  return {
      .experiment = "scan",
      .name = "decoupled-fallback",
      .idea =
          "One pass: each tile looks back for the totals before it, and works out any that are late itself.",
      .limit = only_at(Scope::device)};
}

}  // namespace

Kernel opencl_scan_decoupled_fallback() { return with_last_pass(prepare<false>, info()); }
Kernel backwards_decoupled_fallback() { return with_last_pass(prepare<true>, info()); }

}  // namespace gx::primitives
