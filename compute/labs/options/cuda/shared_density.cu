// Each thread prices 16 bytes of neighbouring options, as in vector.cu, and finds the normal distribution's
// tails as by_shared_density.h does.
#include "compute/labs/options/cuda/launch_limits.h"
#include "compute/labs/options/cuda/tuned.h"
#include "compute/labs/options/formula/by_shared_density.h"
#include "compute/labs/options/rungs.h"

namespace gx::options {
namespace {

template <class real, int lanes>
struct alignas(lanes * sizeof(real)) Lanes {
  real items[lanes];
};

template <class real, int lanes, int value_rows>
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
    find_values(option, by_shared_density(option), values);
    for (int row = 0; row < value_rows; ++row) outputs[row].items[lane] = values[row];
  }

  for (int row = 0; row < value_rows; ++row)
    *reinterpret_cast<Lanes<real, lanes>*>(rows.values + row * rows.stride + first) = outputs[row];
}

template <class Use>
void with_kernel(const OptionsProblem& problem, const Batch& batch, const Use& use) {
  visit_shape(problem, [&]<class real>(real, auto value_rows) {
    constexpr int lanes = 16 / sizeof(real);
    use(price_options<real, lanes, decltype(value_rows)::value>, Rows<real>(problem, batch),
        batch.stride / lanes);
  });
}

Launch prepare(CudaDevice& device, const OptionsProblem& problem, Buffers& buffers) {
  const Batch batch = whole_batch(problem, buffers);
  with_kernel(problem, batch, [&](auto kernel, auto, Index threads) {
    require_launchable(reinterpret_cast<const void*>(kernel), threads, problem.block_size);
  });
  return {[&, batch](Steps&) { price_on_gpu(device, problem, batch); }};
}

}  // namespace

void price_on_gpu(CudaDevice& device, const OptionsProblem& problem, const Batch& batch) {
  with_kernel(problem, batch, [&](auto kernel, auto rows, Index threads) {
    kernel<<<blocks_for(threads, problem.block_size), problem.block_size, 0, device.stream()>>>(rows);
  });
}

Kernel cuda_shared_density() { return make_kernel(prepare, shared_density_rung()); }

}  // namespace gx::options
