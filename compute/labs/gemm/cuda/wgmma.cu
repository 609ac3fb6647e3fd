// Hopper's tensor cores read shared memory themselves, and its copy engine fills it, so threads only give
// orders (box_ring.cuh). Blocks stay on for tile after tile (persistent_blocks.cuh).
#include "compute/labs/gemm/cuda/aligned_lines.cuh"
#include "compute/labs/gemm/cuda/persistent_blocks.cuh"

namespace gx::gemm {
namespace {

struct OneProduct {
  static constexpr int most_held = 4;

  template <int count>
  __device__ __forceinline__ void multiply(auto& ring, Turn& turn, const persistent_blocks::Plan& plan,
                                           float (&sums)[count], const auto& meanwhile) const {
    ring.multiply(plan.sources, turn, sums, plan.steps, meanwhile);
  }

  template <int count>
  __device__ __forceinline__ void finish(const Fragment& fragment, float (&sums)[count]) const {
    fragment.scale<64>(product, sums);
  }

  Product<Bits16> product;
};

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const AlignedOperands operands(device, problem, buffers);
  return operands.launch([&device, &problem, copies = operands.are_copied()](const Product<Bits16>& product) {
    persistent_blocks::launch<256, 224, 192, 160, 128>(device, sources_of(product, problem.precision),
                                                       product.a.columns, OneProduct{product}, copies);
  });
}

}  // namespace

Kernel cuda_wgmma() {
  return make_kernel(prepare,
                     {.experiment = "gemm",
                      .name = "wgmma",
                      .idea = "Hopper's copy engine feeds tensor cores that four warps drive together.",
                      .limit = own_kernel_limit(Precision::bf16),
                      .needs = needs_hopper});
}

}  // namespace gx::gemm
