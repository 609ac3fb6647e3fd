#pragma once

#include <map>

#include "compute/labs/gemm/tiling.h"

namespace gx::gemm {

/// Global memory moves in aligned sectors of this size, and each is one transaction.
constexpr Index sector_bytes = 32;

/// The sectors that one load by a warp touches, by number. In each, bit i is set if its element i is wanted.
using WarpLoad = std::map<Index, unsigned>;

enum class Factor : std::uint8_t { a, b };

/// The first load from a factor by the first warp of the first block. Threads beyond the matrix load nothing.
WarpLoad first_load(const Tiling& tiling, Factor factor, const Matrix& matrix, Index element_bytes);

}  // namespace gx::gemm
