// pipelined.cl with large tiles, and with small ones for a C that has too few of those to fill the device.
// If even small ones are too few, work-groups share out k, and a second kernel adds up their sums.
#include "compute/backends/opencl/llvmpipe.h"
#include "compute/labs/gemm/opencl/parts_for.h"

namespace gx::gemm {
namespace {

constexpr const char* source = "compute/labs/gemm/opencl/pipelined.cl";
constexpr Tiling small_tiling{{4, 4, 1, 2}, {4, 8, 1, 1}, 32};

/// What product.cl expects.
std::string build_options(const OpenClDevice& device, const Tiling& tiling, const BlasCall& call) {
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

/// Into how many ranges k is cut. A range should be long enough to repay the adding up.
Index ranges_for(const OpenClDevice& device, const BlasCall& call) {
  const Index filling =
      Index{8} * device.info().compute_units / small_tiling.blocks(call.result().transposed());
  return std::max<Index>(1, std::min(filling, call.k < 512 ? 1 : call.k / 128));
}

template <bool is_small>
Launch prepare(OpenClDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const Tiling tiling = is_small ? small_tiling : opencl_pipelined_tiling;
  const std::vector<Part> parts =
      parts_for(is_small ? small_rung : pipelined_rung, tiling, device, problem, buffers);
  const BlasCall& largest = parts.front().call;
  const Index range =
      divide_up(largest.k, (is_small ? ranges_for(device, largest) : 1) * tiling.depth) * tiling.depth;
  const Index ranges = divide_up(largest.k, range);
  const Buffer& partial_sums =
      buffers.scratch(ranges > 1 ? ranges * largest.m * largest.n * size_of(ElementType::f32) : 0);
  const std::string options = build_options(device, tiling, problem.call);
  const cl::Kernel multiply = device.kernel(source, "gemm", options);
  const cl::Kernel add_up = device.kernel(source, "add_partial_sums", options);

  return launch_each(parts, [=, &device, &problem, &partial_sums](const Part& part) {
    const BlasCall& call = part.call;
    const auto rows = static_cast<int>(call.n);
    const auto columns = static_cast<int>(call.m);
    const auto alpha = static_cast<float>(problem.alpha);
    const auto beta = static_cast<float>(problem.beta);
    const auto multiply_into = [&](const Place& c, Index ldc, float product_factor, float c_factor) {
      device.launch(multiply, {ranges * tiling.blocks(call.result().transposed()), tiling.threads()},  //
                    *part.second.buffer, part.second.offset, call.ldb,                                 //
                    *part.first.buffer, part.first.offset, call.lda,                                   //
                    *c.buffer, c.offset, ldc, rows, columns, static_cast<int>(call.k),
                    static_cast<int>(range), product_factor, c_factor, int{!call.transpose_second},
                    int{!call.transpose_first});
    };
    if (ranges == 1) return multiply_into(part.result, call.ldc, alpha, beta);
    multiply_into({&partial_sums}, columns, 1, 0);
    device.launch(add_up, {divide_up(call.m * call.n, tiling.threads()), tiling.threads()}, partial_sums,
                  static_cast<int>(ranges), *part.result.buffer, part.result.offset, call.ldc, rows, columns,
                  alpha, beta);
  });
}

}  // namespace

Kernels opencl_pipelined_family() {
  KernelInfo large = pipelined_rung.info(Backend::opencl);
  KernelInfo small = small_rung.info(Backend::opencl);
  large.needs = small.needs = needs_long_loops;
  large.main_source = small.main_source = source;
  small.limit = small_tiles_limit;
  return {make_kernel(prepare<false>, large), make_kernel(prepare<true>, small)};
}

}  // namespace gx::gemm
