// How each rung shares C among blocks, warps and threads. The Tiles view draws this. The tuned kernels
// are built from it, and the textbook ones are checked against it.
#pragma once

#include "compute/labs/gemm/matrix.h"

namespace gx::gemm {

/// One direction of a block's tile. A thread has `runs` runs of `run` neighbouring elements. Between
/// its runs lie those of the other `lanes`, and `warps` such spans lie end to end.
struct Spread {
  int run = 1;
  int lanes = 1;
  int runs = 1;
  int warps = 1;

  [[nodiscard]] constexpr int per_thread() const { return run * runs; }
  [[nodiscard]] constexpr int per_warp() const { return per_thread() * lanes; }
  [[nodiscard]] constexpr int per_block() const { return per_warp() * warps; }
  [[nodiscard]] constexpr int place(int warp, int lane, int item) const {
    return warp * per_warp() + (item / run * lanes + lane) * run + item % run;
  }
};

/// How a warp fetches part of a tile: `lanes` side by side along a line of memory, `width` elements each.
struct Fetch {
  int width = 0;
  int lanes = 0;
};

struct Tiling {
  Spread rows;
  Spread columns;
  /// How much of k a block takes at a time.
  int depth = 1;
  /// For an operand whose lines run along k, and for one whose lines run across it. Unset, threads fetch
  /// just what they multiply.
  Fetch along_k;
  Fetch across_k;

  [[nodiscard]] constexpr int threads() const { return 32 * rows.warps * columns.warps; }
  /// Within the block's tile.
  [[nodiscard]] constexpr int row(int thread, int item = 0) const {
    return rows.place(thread / 32 / columns.warps, thread % 32 / columns.lanes, item);
  }
  [[nodiscard]] constexpr int column(int thread, int item = 0) const {
    return columns.place(thread / 32 % columns.warps, thread % 32 % columns.lanes, item);
  }

  /// Blocks are numbered along the rows of C.
  [[nodiscard]] constexpr Index blocks_across(const Matrix& c) const {
    return divide_up(c.columns, columns.per_block());
  }
  [[nodiscard]] constexpr unsigned blocks(const Matrix& c) const {
    return static_cast<unsigned>(divide_up(c.rows, rows.per_block()) * blocks_across(c));
  }
  [[nodiscard]] constexpr int first_row(const Matrix& c, unsigned block) const {
    return static_cast<int>(block / static_cast<unsigned>(blocks_across(c))) * rows.per_block();
  }
  [[nodiscard]] constexpr int first_column(const Matrix& c, unsigned block) const {
    return static_cast<int>(block % static_cast<unsigned>(blocks_across(c))) * columns.per_block();
  }
};

constexpr Tiling naive_tiling{.rows = {.lanes = 32}, .columns = {.warps = 8}};
constexpr Tiling coalesced_tiling{.rows = {.warps = 8}, .columns = {.lanes = 32}};
constexpr Tiling shared_tiling{{1, 2, 1, 8}, {1, 16, 1, 1}, 64, {1, 32}, {1, 16}};
constexpr Tiling register_tiling{{8, 2, 1, 8}, {8, 16, 1, 1}, 8, {1, 8}, {1, 32}};
constexpr Tiling pipelined_tiling{{4, 4, 2, 2}, {4, 8, 2, 2}, 16, {1, 8}, {4, 32}};
constexpr Tiling opencl_pipelined_tiling{{4, 4, 4, 2}, {4, 8, 2, 2}, 8, {4, 2}, {4, 32}};
constexpr Tiling wmma_tiling{{1, 8, 8, 2}, {2, 4, 8, 2}, 32, {8, 4}, {8, 16}};
constexpr Tiling wgmma_tiling{{1, 8, 2, 8}, {2, 4, 32, 1}, 64};

}  // namespace gx::gemm
