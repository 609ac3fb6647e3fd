// The tiled rungs differ only in these numbers. The kernels and the Banks view both read them.
#pragma once

namespace gx::transpose {

struct TileShape {
  int side;
  /// From one row of the tile to the next, in shared memory.
  int pitch;
  int threads;
};

constexpr TileShape plain_tile{32, 32, 256};
constexpr TileShape padded_tile{32, 33, 256};
constexpr TileShape large_tile{64, 65, 512};

}  // namespace gx::transpose
