// The compiler turns the loop into SIMD code, 4 to 16 options at a time, and the cores share the chunks.
// The rungs differ only in how they find the normal distribution's tails.
#include "compute/backends/cpu/cpu_device.h"
#include "compute/labs/options/cpu/price_lane.h"
#include "compute/labs/options/cpu/tuned.h"
#include "compute/labs/options/cpu/vector_math.h"
#include "compute/labs/options/formula/by_erfc.h"
#include "compute/labs/options/formula/by_polynomial.h"
#include "compute/labs/options/formula/by_shared_density.h"
#include "compute/labs/options/rungs.h"

namespace gx::options {
namespace {

constexpr Index chunk = 1024;

template <class real, int value_rows, auto find_terms>
GX_VECTOR_CLONES void price_chunk(Rows<real> rows, Index first, Index count) {
  // A shared dividend gets a row here, since a choice of address would stop the vectoriser.
  std::array<real, chunk> repeated;
  if (rows.shared_dividend) repeated.fill(rows.first_dividend);
  const real* yields = rows.shared_dividend ? repeated.data() : rows.inputs + dividend * rows.stride + first;
#pragma omp simd
  for (Index i = 0; i < count; ++i)
    price_lane<real, value_rows, find_terms>(rows.inputs + first + i, yields[i], rows.values + first + i,
                                             rows.stride);
}

template <auto in_f32, auto in_f64>
void price(const OptionsProblem& problem, const Batch& batch) {
  visit_shape(problem, [&]<class real>(real, auto value_rows) {
    constexpr auto find_terms = std::get<sizeof(real) / 8>(std::pair{in_f32, in_f64});
    const Rows<real> rows(problem, batch);
#pragma omp parallel for if (rows.stride > 4 * chunk)
    for (Index first = 0; first < rows.stride; first += chunk)
      price_chunk<real, value_rows, find_terms>(rows, first, std::min(chunk, rows.stride - first));
  });
}

template <auto pricer>
Launch prepare(CpuDevice& /*device*/, const OptionsProblem& problem, Buffers& buffers) {
  return {[&](Steps&) { pricer(problem, whole_batch(problem, buffers)); }};
}

}  // namespace

void price_on_cpu(const OptionsProblem& problem, const Batch& batch) {
  price<by_shared_density<float>, by_shared_density<double>>(problem, batch);
}

Kernels cpu_vector_family() {
  return {
      make_kernel(
          prepare<price<by_erfc<float>, by_erfc<double>>>,
          pricing_rung("vector", "A SIMD loop on every core, with the C library's vector exp, log and erfc.",
                       "compute/labs/options/cpu/vector_family.cpp")),
      make_kernel(prepare<price<by_polynomial<float>, by_polynomial<double>>>,
                  polynomial_rung("compute/labs/options/formula/by_polynomial.h")),
      make_kernel(prepare<price_on_cpu>, shared_density_rung())};
}

}  // namespace gx::options
