// There are 32 banks, so a column of a tile 32 wide lies in just one. A warp needs 32 turns to read it.
#include "compute/labs/transpose/opencl/tiles.h"

namespace gx::transpose {

Kernel opencl_tiled() {
  return make_kernel(
      prepare_tiles<plain_tile>,
      {.experiment = "transpose",
       .name = "tiled",
       .idea = "Turns 32×32 tiles in on-chip memory, so that reads and writes both run along rows."});
}

}  // namespace gx::transpose
