#include "compute/simulator/launch/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compute/core/kernel_totals.h"
#include "compute/core/text.h"

namespace gx::sim {

std::string fault_in_sizes(const Shape& shape) {
  if (std::ranges::count(shape.grid, 0) + std::ranges::count(shape.block, 0) > 0) {
    return fmt::format(
        "is launched with {} blocks of {} threads, so nothing runs. Dividing whole numbers rounds down: "
        "count the blocks with (n + size - 1) / size.",
        sizes_text(shape.grid), sizes_text(shape.block));
  }
  if (1.0 * shape.block[0] * shape.block[1] * shape.block[2] > most_block_threads) {
    return fmt::format(
        "is launched with blocks of {} threads, but a block has at most 1,024 in all, so nothing runs. Use "
        "smaller blocks, such as 256 or 16 × 16, and more of them. The order is <<<blocks, threads>>>.",
        sizes_text(shape.block));
  }
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const bool is_grid = shape.grid.at(axis) > largest_grid.at(axis);
    if (!is_grid && shape.block.at(axis) <= largest_block.at(axis)) continue;
    return fmt::format(
        "is launched with a {0} of {1}, but a {0}'s {2} is at most {3}, so nothing runs. Put the long side "
        "in x, or let each thread loop over several elements.",
        is_grid ? "grid" : "block", sizes_text(is_grid ? shape.grid : shape.block), "xyz"[axis],
        format_count((is_grid ? largest_grid : largest_block).at(axis)));
  }
  return {};
}

std::string fault_in_resources(const Shape& shape, const KernelLimits& limits) {
  if (limits.most_threads && std::cmp_greater(shape.block_threads(), *limits.most_threads)) {
    return fmt::format(
        "is launched with blocks of {} threads, but its __launch_bounds__ allow {}, so nothing runs.",
        shape.block_threads(), *limits.most_threads);
  }
  if (limits.static_shared_bytes > usual_shared_bytes) {
    return fmt::format(
        "declares {} bytes of shared memory, and a kernel may declare 49,152. Use smaller tiles.",
        format_count(static_cast<double>(limits.static_shared_bytes)));
  }
  if (std::cmp_less_equal(shape.dynamic_shared_bytes, limits.dynamic_room())) return {};
  return fmt::format(
      "is launched with {} bytes of dynamic shared memory, but may have {}, so nothing runs. The size is for "
      "one block. Use less, or raise the limit with cudaFuncSetAttribute.",
      format_count(static_cast<double>(shape.dynamic_shared_bytes)),
      format_count(static_cast<double>(limits.dynamic_room())));
}

}  // namespace gx::sim
