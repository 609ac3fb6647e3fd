// Runs the textbook pricing kernels on a problem's buffers, in its type and with or without the Greeks.
#include "compute/labs/options/batch.h"
#include "compute/labs/options/cuda/launch_limits.h"
#include "compute/labs/options/rungs.h"

namespace gx::options {
namespace {

namespace scalar {
#include "compute/labs/options/cuda/scalar.cu"
}
namespace vector {
#include "compute/labs/options/cuda/vector.cu"
}
namespace polynomial {
#include "compute/labs/options/cuda/polynomial.cu"
}
namespace intrinsics {
#include "compute/labs/options/cuda/intrinsics.cu"
}

enum class Rung { scalar, vector, polynomial, intrinsics };

/// A rung's kernel, and the host function that launches it.
template <Rung rung, class real, int rows>
auto functions_of() {
  if constexpr (rung == Rung::scalar)
    return std::pair{&scalar::price_options<real, rows>, &scalar::price_all<real, rows>};
  else if constexpr (rung == Rung::vector)
    return std::pair{&vector::price_options<real, rows>, &vector::price_all<real, rows>};
  else if constexpr (rung == Rung::intrinsics && sizeof(real) == 4)  // its limit keeps doubles away
    return std::pair{&intrinsics::price_options<real, rows>, &intrinsics::price_all<real, rows>};
  else
    return std::pair{&polynomial::price_options<real, rows>, &polynomial::price_all<real, rows>};
}

template <Rung rung>
Launch prepare(CudaDevice& device, const OptionsProblem& problem, Buffers& buffers) {
  Launch launch;
  visit_shape(problem, [&]<class real>(real, auto value_rows) {
    const auto functions = functions_of<rung, real, decltype(value_rows)::value>();
    const Rows<real> rows(problem, whole_batch(problem, buffers));
    const int lanes = rung == Rung::scalar ? 1 : vector::Vector<real>::lanes;
    require_launchable(reinterpret_cast<const void*>(functions.first), rows.stride / lanes,
                       problem.block_size);
    launch.run = [&device, &problem, rows, price_all = functions.second](Steps&) {
      price_all(rows.inputs, rows.values, rows.stride, rows.shared_dividend, rows.first_dividend,
                problem.block_size, device.stream());
    };
  });
  return launch;
}

template <Rung rung>
Kernel textbook(KernelInfo info) {
  info.is_textbook = true;
  return make_kernel(prepare<rung>, std::move(info));
}

}  // namespace

Kernels cuda_textbook_family() {
  return {textbook<Rung::scalar>(pricing_rung("scalar", "A thread for each option, with the library's erfc.",
                                              "compute/labs/options/cuda/scalar.cu")),
          textbook<Rung::vector>(
              pricing_rung("vector", "Each thread loads, prices and stores 16 bytes of options at once.",
                           "compute/labs/options/cuda/vector.cu")),
          textbook<Rung::polynomial>(polynomial_rung("compute/labs/options/cuda/polynomial.cu")),
          textbook<Rung::intrinsics>(intrinsics_rung("compute/labs/options/cuda/intrinsics.cu"))};
}

}  // namespace gx::options
