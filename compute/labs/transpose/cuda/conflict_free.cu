// With rows 33 apart, each starts one bank further on, so a warp reads a column in one turn.
#include "compute/labs/transpose/cuda/tiles.cuh"

namespace gx::transpose {

Kernel cuda_conflict_free() {
  return make_kernel(prepare_tiles<padded_tile>,
                     {.experiment = "transpose",
                      .name = "conflict-free",
                      .idea = "Pads each row of the tile by one, which spreads a column over all 32 banks.",
                      .main_source = "compute/labs/transpose/cuda/tiles.cuh"});
}

}  // namespace gx::transpose
