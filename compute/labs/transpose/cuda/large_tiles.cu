// Memory is slow to answer. The more that each thread asks for at once, the busier it is kept.
#include "compute/labs/transpose/cuda/tiles.cuh"

namespace gx::transpose {

Kernel cuda_large_tiles() {
  return make_kernel(prepare_tiles<large_tile>,
                     {.experiment = "transpose",
                      .name = "large-tiles",
                      .idea = "Padded 64×64 tiles, which keep more loads in flight and write longer runs.",
                      .main_source = "compute/labs/transpose/cuda/tiles.cuh"});
}

}  // namespace gx::transpose
