// The obvious loop, on every core: one option at a time, with the C library's exp, log and erfc.
#include "compute/backends/cpu/cpu_device.h"
#include "compute/labs/options/batch.h"
#include "compute/labs/options/cpu/price_lane.h"
#include "compute/labs/options/formula/by_erfc.h"
#include "compute/labs/options/rungs.h"

namespace gx::options {
namespace {

template <class real, int value_rows>
GX_VECTOR_CLONES void price_one(const Rows<real>& rows, Index i) {
  const real yield = rows.shared_dividend ? rows.first_dividend : rows.inputs[dividend * rows.stride + i];
  price_lane<real, value_rows, by_erfc<real>>(rows.inputs + i, yield, rows.values + i, rows.stride);
}

Launch prepare(CpuDevice& /*device*/, const OptionsProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    visit_shape(problem, [&]<class real>(real, auto value_rows) {
      const Rows<real> rows(problem, whole_batch(problem, buffers));
#pragma omp parallel for if (rows.stride > 1024)
      for (Index i = 0; i < rows.stride; ++i) price_one<real, value_rows>(rows, i);
    });
  }};
}

}  // namespace

Kernel cpu_scalar() {
  return make_kernel(prepare,
                     pricing_rung("scalar", "One option at a time on every core, with the C library's erfc.",
                                  "compute/labs/options/cpu/scalar.cpp"));
}

}  // namespace gx::options
