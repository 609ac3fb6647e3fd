// The tiles that the tiled rungs declare, for those who launch or draw them.
#pragma once

namespace gx::transpose {

struct TileShape {
  int side;
  /// From one row of the tile to the next, in shared memory.
  int pitch;
};

constexpr TileShape plain_tile{32, 32};
constexpr TileShape padded_tile{32, 33};
constexpr TileShape large_tile{64, 65};

}  // namespace gx::transpose
