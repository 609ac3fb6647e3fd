#include "compute/backends/opencl/llvmpipe.h"
#include "compute/labs/gemm/opencl/parts_for.h"

namespace gx::gemm {
namespace {

constexpr Tiling tiling = opencl_pipelined_tiling;

/// What product.cl expects.
std::string build_options(const OpenClDevice& device, const BlasCall& call) {
  const std::string layouts =
      fmt::format("-DIS_GPU=1 -DA_BY_ROWS={:d} -DB_BY_ROWS={:d} -DALIGNED={:d}", !call.transpose_second,
                  !call.transpose_first, call.lda % 4 == 0 && call.ldb % 4 == 0);
  return fmt::format(
      "{} -DITEMS={} -DDEPTH={} -DTILE_ROWS={} -DTILE_COLUMNS={} -DOWN_ROWS={} -DOWN_COLUMNS={} "
      "-DROW_LANES={} -DCOLUMN_LANES={} -DCOLUMN_WARPS={}",
      device.info().is_gpu ? layouts : "-DIS_GPU=0", tiling.threads(), tiling.depth, tiling.rows.per_block(),
      tiling.columns.per_block(), tiling.rows.per_thread(), tiling.columns.per_thread(), tiling.rows.lanes,
      tiling.columns.lanes, tiling.columns.warps);
}

Launch prepare(OpenClDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const std::vector<Part> parts = parts_for(pipelined_rung, tiling, device, problem, buffers);
  const cl::Kernel kernel =
      device.kernel("compute/labs/gemm/opencl/pipelined.cl", "gemm", build_options(device, problem.call));
  return launch_each(parts, [&, kernel](const Part& part) {
    const BlasCall& call = part.call;
    device.launch(kernel, {tiling.blocks(call.result().transposed()), tiling.threads()},  //
                  *part.second.buffer, part.second.offset, call.ldb,                      //
                  *part.first.buffer, part.first.offset, call.lda,                        //
                  *part.result.buffer, part.result.offset, call.ldc,                      //
                  static_cast<int>(call.n), static_cast<int>(call.m), static_cast<int>(call.k),
                  static_cast<float>(problem.alpha), static_cast<float>(problem.beta),
                  int{!call.transpose_second}, int{!call.transpose_first});
  });
}

}  // namespace

Kernel opencl_pipelined() {
  KernelInfo info = pipelined_rung.info(Backend::opencl);
  info.needs = needs_long_loops;
  return make_kernel(prepare, info);
}

}  // namespace gx::gemm
