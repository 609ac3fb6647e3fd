// The compiler turns the loop into SIMD code, 4 to 16 options at a time, and the cores share the chunks.
#include "compute/backends/cpu/cpu_device.h"
#include "compute/black_scholes/cpu/vector_math.h"
#include "compute/black_scholes/formula.h"
#include "compute/black_scholes/option_arrays.h"

namespace gx::black_scholes {
namespace {

constexpr Index chunk = 4096;

// The two cases of the dividend are separate loops, since a choice of address would stop the vectoriser.
template <class real, bool shared_dividend>
GX_VECTOR_CLONES void price_chunk(OptionArrays<real> options, Index begin, Index end) {
  const real first_dividend = options.dividends[0];
#pragma omp simd
  for (Index i = begin; i < end; ++i) {
    price_option(options.spots[i], options.strikes[i], options.times[i], options.rates[i],
                 shared_dividend ? first_dividend : options.dividends[i], options.volatilities[i],
                 &options.calls[i], &options.puts[i]);
  }
}

template <class real>
void price_all(const OptionArrays<real>& options) {
  const auto price = options.shared_dividend ? price_chunk<real, true> : price_chunk<real, false>;
#pragma omp parallel for if (options.count > chunk)
  for (Index begin = 0; begin < options.count; begin += chunk)
    price(options, begin, std::min(options.count, begin + chunk));
}

Launch prepare(CpuDevice& /*device*/, const OptionsProblem& problem, Buffers& buffers) {
  return visit_float(problem.type, [&]<class real>(real) -> Launch {
    return {[options = OptionArrays<real>(problem, buffers)](Steps&) { price_all(options); }};
  });
}

}  // namespace

Kernel cpu_vector() {
  return make_kernel(prepare,
                     {.experiment = "black-scholes",
                      .name = "vector",
                      .idea = "A SIMD loop on every core, with the C library's vector exp, log and erfc."});
}

}  // namespace gx::black_scholes
