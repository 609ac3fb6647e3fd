#include <fmt/format.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/primitives/key_order.h"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

constexpr Index digits = 256;
constexpr Index scanned_digits = 8;

/// The keys for each work-item, an odd number. The longer a tile is, the more of its writes merge, but local
/// memory must hold it beside the counters, and so must a GPU's registers.
Index run_length(const OpenClDevice& device, const SortProblem& problem, Index group_items) {
  const Index key_bytes = size_of(problem.type) + (problem.pairs ? 4 : 0);
  const Index fitting = (device.local_bytes() - 8192) / (group_items * key_bytes);
  return (std::clamp<Index>(fitting, 1, device.info().is_gpu ? 31 : 63) - 1) | 1;
}

Launch prepare(OpenClDevice& device, const SortProblem& problem, Buffers& buffers) {
  const bool is_gpu = device.info().is_gpu;
  const Index group_items = std::min<Index>(is_gpu ? 128 : 32, device.group_size());
  const Index run = run_length(device, problem, group_items);
  const auto kernel = [&](const char* name) {
    return device.kernel("compute/labs/primitives/opencl/sort_sorted_tiles.cl", name,
                         fmt::format("-DBITS={} -DIS_FLOAT={:d} -DPAIRS={:d} -DIS_GPU={:d} -DGROUP_ITEMS={} "
                                     "-DRUN={} -DSCANNED_DIGITS={}",
                                     opencl_bits(problem), is_float(problem.type), problem.pairs, is_gpu,
                                     group_items, run, scanned_digits));
  };
  const cl::Kernel count_digits = kernel("count_digits");
  const cl::Kernel scan_counts = kernel("scan_counts");
  const cl::Kernel deal_keys = kernel("deal_keys");
  const Index tiles = divide_up(problem.count, group_items * run);
  const auto chunk_tiles =
      static_cast<cl_int>(std::max<Index>(1, divide_up(tiles, Index{8} * device.info().compute_units)));
  const auto chunks = static_cast<cl_int>(divide_up(tiles, chunk_tiles));
  const PingPong sides(buffers);
  const Buffer& tile_counts = buffers.scratch(tiles * digits * 4);
  const Buffer& chunk_counts = buffers.scratch((chunks + 1) * digits * 4);

  return visit_order(problem, [&](auto order) -> Launch {
    return {[=, &device, &problem, &tile_counts, &chunk_counts](Steps& steps) {
      for (cl_int pass = 0; pass < size_of(problem.type); ++pass) {
        const auto [keys, values] = sides.from(pass);
        device.launch(count_digits, {chunks, group_items}, *keys, problem.count, chunk_tiles, order.flip,
                      8 * pass, tile_counts, chunk_counts);
        device.launch(scan_counts, {digits / scanned_digits, group_items}, chunk_counts, chunks);
        device.launch(deal_keys, {tiles, group_items}, *keys, *values, problem.count, chunk_tiles, order.flip,
                      8 * pass, tile_counts, chunk_counts, chunks, *sides.to(pass).keys,
                      *sides.to(pass).values);
        steps.pace(500.0 * static_cast<double>(problem.count));
      }
    }};
  });
}

}  // namespace

Kernel opencl_sort_sorted_tiles() {
  return with_last_pass(
      prepare,
      {.experiment = "sort",
       .name = "sorted-tiles",
       .idea = "Deal by whole bytes, and sort each tile in local memory first, so that its writes merge.",
       .limit = only_at(Scope::device)});
}

}  // namespace gx::primitives
