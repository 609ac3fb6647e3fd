#include "compute/labs/gemm/warp_load.h"

namespace gx::gemm {

WarpLoad first_load(const Tiling& tiling, Factor factor, const Matrix& matrix, Index element_bytes) {
  const Matrix by_k = matrix.transposed(factor == Factor::b);  // its columns are now the values of k
  const bool along_k = by_k.layout == Layout::row;
  // A wide load needs aligned lines, and otherwise goes an element at a time.
  Fetch fetch = along_k ? tiling.along_k : tiling.across_k;
  if (fetch.width > 1 && by_k.ld % fetch.width != 0) fetch.width = 1;

  WarpLoad load;
  const auto want = [&](Index row, Index k) {
    if (row >= by_k.rows || k >= by_k.columns) return;
    const Index byte = by_k.offset(row, k) * element_bytes;
    load[byte / sector_bytes] |= 1U << byte % sector_bytes / element_bytes;
  };
  for (int lane = 0; lane < 32; ++lane) {
    if (fetch.width == 0) want(factor == Factor::a ? tiling.row(lane) : tiling.column(lane), 0);
    for (int i = 0; i < fetch.width; ++i) {
      const int line = lane / fetch.lanes;
      const int place = lane % fetch.lanes * fetch.width + i;
      along_k ? want(line, place) : want(place, line);
    }
  }
  return load;
}

}  // namespace gx::gemm
