#pragma once

#include "compute/core/device.h"

namespace gx::primitives {

/// Enough blocks to keep the whole device busy.
inline Index filling_blocks(const Device& device) { return Index{16} * device.info().compute_units; }

/// No more than that, and none without work, for a grid-stride loop over `count` elements.
inline Index striding_blocks(const Device& device, Index count, Index block_size) {
  return std::clamp<Index>(divide_up(count, block_size), 1, filling_blocks(device));
}

/// A whole number of tiles for each block, such that about that many blocks cover `count` elements.
inline Index filling_chunk(const Device& device, Index count, Index tile) {
  return std::max<Index>(1, divide_up(count, tile * filling_blocks(device))) * tile;
}

}  // namespace gx::primitives
