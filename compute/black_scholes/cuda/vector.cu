// Each thread prices 16 bytes of options: four in f32, two in f64. One wide load for each array
// keeps more bytes in flight than scalar loads do, and the options' arithmetic overlaps.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/backends/cuda/vector.cuh"
#include "compute/black_scholes/formula.h"
#include "compute/black_scholes/option_arrays.h"

namespace gx::black_scholes {
namespace {

constexpr int block_size = 256;

template <class real>
__global__ void price_vectors(OptionArrays<real> options) {
  constexpr int lanes = Vector<real>::length;
  const Index first = (Index{blockIdx.x} * block_size + threadIdx.x) * lanes;
  if (first + lanes > options.count) {
    for (Index i = first; i < options.count; ++i) {
      price_option(options.spots[i], options.strikes[i], options.times[i], options.rates[i],
                   options.dividends[options.shared_dividend ? 0 : i], options.volatilities[i],
                   &options.calls[i], &options.puts[i]);
    }
    return;
  }

  const auto load = [first](const real* array) {
    return *reinterpret_cast<const Vector<real>*>(array + first);
  };
  const auto spots = load(options.spots);
  const auto strikes = load(options.strikes);
  const auto times = load(options.times);
  const auto rates = load(options.rates);
  const auto volatilities = load(options.volatilities);
  Vector<real> dividends;
  if (options.shared_dividend) {
    for (real& lane : dividends.items) lane = options.dividends[0];
  } else {
    dividends = load(options.dividends);
  }

  Vector<real> calls;
  Vector<real> puts;
#pragma unroll
  for (int i = 0; i < lanes; ++i) {
    price_option(spots.items[i], strikes.items[i], times.items[i], rates.items[i], dividends.items[i],
                 volatilities.items[i], &calls.items[i], &puts.items[i]);
  }
  *reinterpret_cast<Vector<real>*>(options.calls + first) = calls;
  *reinterpret_cast<Vector<real>*>(options.puts + first) = puts;
}

Launch prepare(CudaDevice& device, const OptionsProblem& problem, Buffers& buffers) {
  return visit_float(problem.type, [&]<class real>(real) -> Launch {
    const OptionArrays<real> options(problem, buffers);
    const unsigned blocks = blocks_for(problem.count, block_size * Vector<real>::length);
    return {
        [=, stream = device.stream()](Steps&) { price_vectors<<<blocks, block_size, 0, stream>>>(options); }};
  });
}

}  // namespace

Kernel cuda_vector() {
  return make_kernel(prepare, {.experiment = "black-scholes",
                               .name = "vector",
                               .idea = "Each thread loads, prices and stores 16 bytes of options at once."});
}

}  // namespace gx::black_scholes
