#pragma once

#include <fmt/format.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/gemm/product.h"
#include "compute/labs/gemm/tiling.h"

namespace gx::gemm {

/// What product.cl expects.
inline std::string build_options(const OpenClDevice& device, const GemmProblem& problem,
                                 const Tiling& tiling) {
  const BlasCall& call = problem.call;
  const std::string real = opencl_name(problem.result_type());
  std::string input = real + " -DLOAD=LOAD_PLAIN";
  if (problem.precision == Precision::f16) input = "ushort -DLOAD=LOAD_F16";
  if (problem.precision == Precision::bf16) input = "ushort -DLOAD=LOAD_BF16";
  const std::string layouts = fmt::format(
      "-DIS_GPU=1 -DA_BY_ROWS={:d} -DB_BY_ROWS={:d} -DALIGNED={:d}", !call.transpose_second,
      !call.transpose_first, tiling.across_k.width == 4 && call.lda % 4 == 0 && call.ldb % 4 == 0);
  return fmt::format(
      "-DREAL={} -DINPUT={} {} -DITEMS={} -DDEPTH={} "
      "-DTILE_ROWS={} -DTILE_COLUMNS={} -DOWN_ROWS={} -DOWN_COLUMNS={} -DROW_LANES={} -DCOLUMN_LANES={} "
      "-DCOLUMN_WARPS={}",
      real, input, device.info().is_gpu ? layouts : "-DIS_GPU=0", tiling.threads(), tiling.depth,
      tiling.rows.per_block(), tiling.columns.per_block(), tiling.rows.per_thread(),
      tiling.columns.per_thread(), tiling.rows.lanes, tiling.columns.lanes, tiling.columns.warps);
}

/// Launches the kernel in the file at `path`, with a work-group for each tile of C.
inline Launch launch_tiles(const char* path, const Tiling& tiling, double slowdown, OpenClDevice& device,
                           const GemmProblem& problem, const Buffers& buffers) {
  if (device.group_size() < tiling.threads())
    throw Unsupported(fmt::format("this kernel needs work-groups of {} items", tiling.threads()));
  const cl::Kernel kernel = device.kernel(path, "gemm", build_options(device, problem, tiling));
  // A CPU runs these kernels far below its own best speed.
  const auto parts = parts_of(whole_call(problem, buffers), device, device.info().is_gpu ? slowdown : 100);
  return launch_each(parts, [=, &device, &problem](const Part& part) {
    const BlasCall& call = part.call;
    visit_float(problem.result_type(), [&]<class Real>(Real) {
      device.launch(kernel, {tiling.blocks(call.result().transposed()), tiling.threads()},  //
                    *part.second.buffer, part.second.offset, call.ldb,                      //
                    *part.first.buffer, part.first.offset, call.lda,                        //
                    *part.result.buffer, part.result.offset, call.ldc,                      //
                    static_cast<int>(call.n), static_cast<int>(call.m), static_cast<int>(call.k),
                    static_cast<Real>(problem.alpha), static_cast<Real>(problem.beta),
                    int{!call.transpose_second}, int{!call.transpose_first});
    });
  });
}

}  // namespace gx::gemm
