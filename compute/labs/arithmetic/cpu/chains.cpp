#include <cstring>

#include "compute/backends/cpu/cpu_device.h"
#include "compute/core/portable.h"
#include "compute/labs/arithmetic/problem.h"

namespace gx::arithmetic {
namespace {

constexpr Index batch = 1024;

/// Eight vectors of `bytes` each, which the compiler keeps in registers.
template <class Real, int bytes>
GX_FUNCTION void multiply_add(const Real* input, Real* output, Real factor) {
  using Vector [[gnu::vector_size(bytes)]] = Real;
  for (Index first = 0; first < batch; first += 8 * bytes / sizeof(Real)) {
    Vector values[8];  // NOLINT(*-avoid-c-arrays): a template's argument would lose the attribute
    std::memcpy(&values, input + first, sizeof values);
    for (int step = 0; step < ChainsProblem::steps; ++step) {
#pragma GCC unroll 8
      for (Vector& value : values) value = value * factor + factor;
    }
    std::memcpy(output + first, &values, sizeof values);
  }
}

template <class Real>
GX_VECTOR_CLONES void run_batch(const Real* input, Real* output, Real factor) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return multiply_add<Real, 64>(input, output, factor);
  if (__builtin_cpu_supports("avx2")) return multiply_add<Real, 32>(input, output, factor);
#endif
  multiply_add<Real, 16>(input, output, factor);
}

Launch prepare(CpuDevice& /*device*/, const ChainsProblem& problem, Buffers& buffers) {
  return visit_float(problem.type, [&]<class Real>(Real) {
    return Launch{[&](Steps&) {
      const auto* input = buffers[ChainsProblem::input].as<Real>();
      auto* output = buffers[ChainsProblem::output].as<Real>();
#pragma omp parallel for schedule(dynamic)
      for (Index first = 0; first < problem.count; first += batch)
        run_batch(input + first, output + first, static_cast<Real>(problem.factor));
    }};
  });
}

}  // namespace

Kernel cpu_chains() {
  return make_kernel(prepare,
                     {.experiment = "arithmetic", .name = "chains", .idea = "Eight vectors to a core."});
}

}  // namespace gx::arithmetic
