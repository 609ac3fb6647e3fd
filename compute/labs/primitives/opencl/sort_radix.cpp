#include <fmt/format.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/primitives/chunks.h"
#include "compute/labs/primitives/key_order.h"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

constexpr Index items = 8;
constexpr Index digits = 16;

Launch prepare(OpenClDevice& device, const SortProblem& problem, Buffers& buffers) {
  const auto kernel = [&](const char* name) {
    return device.kernel("compute/labs/primitives/opencl/sort_radix.cl", name,
                         fmt::format("-DBITS={} -DITEMS={}", opencl_bits(problem), items));
  };
  const cl::Kernel count_digits = kernel("count_digits");
  const cl::Kernel scan_counts = kernel("scan_counts");
  const cl::Kernel deal_keys = kernel("deal_keys");
  const Index length = filling_chunk(device, problem.count, items * device.group_size());
  const Grid grid{divide_up(problem.count, length), device.group_size()};
  const PingPong sides(buffers);
  const Buffer& counts = buffers.scratch(digits * grid.groups * 4);

  return visit_order(problem, [&](auto order) -> Launch {
    return {[=, &device, &problem, &counts](Steps& steps) {
      const cl_int is_float = order.is_float;
      for (cl_int pass = 0; pass < 2 * size_of(problem.type); ++pass) {
        const auto [keys, values] = sides.from(pass);
        device.launch(count_digits, grid, *keys, problem.count, length, order.flip, is_float, 4 * pass,
                      counts);
        device.launch(scan_counts, device.grid_for(1), counts, digits * grid.groups);
        device.launch(deal_keys, grid, *keys, *values, problem.count, length, order.flip, is_float, 4 * pass,
                      cl_int{problem.pairs ? 1 : 0}, counts, *sides.to(pass).keys, *sides.to(pass).values);
        steps.pace(500.0 * static_cast<double>(problem.count));
      }
    }};
  });
}

}  // namespace

Kernel opencl_sort_radix() {
  return with_last_pass(
      prepare,
      {.experiment = "sort",
       .name = "radix",
       .idea = "Count four bits' values, scan the counts, then deal the keys out, lowest bits first.",
       .limit = only_at(Scope::device)});
}

}  // namespace gx::primitives
