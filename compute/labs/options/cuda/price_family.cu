// Each thread prices `lanes` neighbouring options: one, or 16 bytes of them. One wide load for each row keeps
// more bytes in flight than narrow loads do, and the options' arithmetic overlaps.
// Past that, the rungs differ only in how they find the normal distribution's tails.
#include <string>

#include "compute/labs/options/cuda/tuned.h"
#include "compute/labs/options/formula/by_erfc.h"
#include "compute/labs/options/formula/by_intrinsics.h"
#include "compute/labs/options/formula/by_shared_density.h"
#include "compute/labs/options/rungs.h"

namespace gx::options {
namespace {

enum class Method { erfc, polynomial, intrinsics, shared_density };

template <Method method, class real>
__device__ Terms<real> find_terms(const real* option) {
  if (method == Method::erfc) return by_erfc(option);
  if (method == Method::polynomial) return by_polynomial(option);
  if constexpr (method == Method::intrinsics && sizeof(real) == 4)
    return by_intrinsics(option);
  else
    return by_shared_density(option);
}

template <class real, int lanes>
struct alignas(lanes * sizeof(real)) Lanes {
  real items[lanes];
};

template <Method method, class real, int lanes, int value_rows>
__global__ void price_options(Rows<real> rows) {
  const Index first = (Index{blockIdx.x} * blockDim.x + threadIdx.x) * lanes;
  if (first >= rows.stride) return;

  Lanes<real, lanes> inputs[field_count];
  for (real& lane : inputs[dividend].items) lane = rows.first_dividend;
  GX_UNROLL
  for (int field = 0; field < field_count; ++field) {
    if (field == dividend && rows.shared_dividend) break;
    inputs[field] = *reinterpret_cast<const Lanes<real, lanes>*>(rows.inputs + field * rows.stride + first);
  }

  Lanes<real, lanes> outputs[value_rows];
  GX_UNROLL
  for (int lane = 0; lane < lanes; ++lane) {
    real option[field_count];
    real values[quantity_count];
    for (int field = 0; field < field_count; ++field) option[field] = inputs[field].items[lane];
    find_values(option, find_terms<method>(option), values);
    for (int row = 0; row < value_rows; ++row) outputs[row].items[lane] = values[row];
  }

  for (int row = 0; row < value_rows; ++row)
    *reinterpret_cast<Lanes<real, lanes>*>(rows.values + row * rows.stride + first) = outputs[row];
}

template <Method method, bool wide, class Use>
void with_kernel(const OptionsProblem& problem, const Batch& batch, const Use& use) {
  visit_shape(problem, [&]<class real>(real, auto value_rows) {
    constexpr int lanes = wide ? 16 / sizeof(real) : 1;
    use(price_options<method, real, lanes, decltype(value_rows)::value>, Rows<real>(problem, batch),
        divide_up(batch.stride / lanes, problem.block_size));
  });
}

template <Method method, bool wide>
void price(CudaDevice& device, const OptionsProblem& problem, const Batch& batch) {
  with_kernel<method, wide>(problem, batch, [&](auto kernel, auto rows, Index blocks) {
    kernel<<<static_cast<unsigned>(blocks), problem.block_size, 0, device.stream()>>>(rows);
  });
}

template <Method method, bool wide = true>
Launch prepare(CudaDevice& device, const OptionsProblem& problem, Buffers& buffers) {
  const Batch batch = whole_batch(problem, buffers);
  with_kernel<method, wide>(problem, batch, [&](auto kernel, auto, Index blocks) {
    cudaFuncAttributes attributes{};
    GX_CUDA(cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(kernel)));
    if (problem.block_size > attributes.maxThreadsPerBlock) {
      throw Unsupported("this kernel's registers allow a block_size of " +
                            std::to_string(attributes.maxThreadsPerBlock) + " at most",
                        "block_size");
    }
    if (blocks > INT32_MAX)
      throw Unsupported("a launch has at most 2^31 blocks; raise block_size", "block_size");
  });
  return {[&, batch](Steps&) { price<method, wide>(device, problem, batch); }};
}

}  // namespace

void price_on_gpu(CudaDevice& device, const OptionsProblem& problem, const Batch& batch) {
  price<Method::shared_density, true>(device, problem, batch);
}

Kernels cuda_price_family() {
  return {
      make_kernel(prepare<Method::erfc, false>,
                  rung("scalar", {}, "A thread for each option, with the library's erfc.")),
      make_kernel(prepare<Method::erfc>,
                  rung("vector", {}, "Each thread loads, prices and stores 16 bytes of options at once.")),
      make_kernel(prepare<Method::polynomial>, polynomial_rung()),
      make_kernel(prepare<Method::intrinsics>, intrinsics_rung()),
      make_kernel(prepare<Method::shared_density>, shared_density_rung())};
}

}  // namespace gx::options
