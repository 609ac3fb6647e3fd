#pragma once

#include "compute/core/kernel.h"
#include "compute/labs/primitives/problem.h"
#include "compute/labs/primitives/sort_key.h"

namespace gx::primitives {

/// The arguments of sort_key for a problem.
template <class Bits>
struct KeyOrder {
  KeyOrder(ElementType type, bool descending)
      : flip((type == ElementType::u32 ? 0 : Bits{1} << (8 * sizeof(Bits) - 1)) ^
             (descending ? ~Bits{0} : 0)),
        is_float(gx::is_float(type)) {}

  GX_FUNCTION Bits operator()(Bits bits) const { return sort_key(bits, flip, is_float); }

  Bits flip;
  bool is_float;
};

/// Calls `function` with the problem's KeyOrder. Two widths serve all five types.
template <class Function>
Launch visit_order(const SortProblem& problem, const Function& function) {
  if (size_of(problem.type) == 4) return function(KeyOrder<std::uint32_t>(problem.type, problem.descending));
  return function(KeyOrder<std::uint64_t>(problem.type, problem.descending));
}

/// The same width, by its name in OpenCL C.
inline const char* opencl_bits(const SortProblem& problem) {
  return size_of(problem.type) == 4 ? "uint" : "ulong";
}

/// A radix sort's passes go back and forth between two sets of buffers. After an even number they end in the
/// output.
class PingPong {
 public:
  struct Side {
    const Buffer* keys;
    const Buffer* values;
  };

  explicit PingPong(Buffers& buffers)
      : input_{&buffers[SortProblem::input], &buffers[SortProblem::positions]},
        output_{&buffers[SortProblem::output], &buffers[SortProblem::indices]},
        spare_{&buffers.scratch(input_.keys->bytes()), &buffers.scratch(input_.values->bytes())} {}

  [[nodiscard]] Side from(int pass) const { return pass == 0 ? input_ : to(pass - 1); }
  [[nodiscard]] Side to(int pass) const { return pass % 2 == 0 ? spare_ : output_; }

 private:
  Side input_;
  Side output_;
  Side spare_;
};

}  // namespace gx::primitives
