// The instructions and library functions that make one value of others, lane by lane.
#pragma once

#include <cfenv>
#include <utility>

#include "compute/simulator/code/lanes.h"
#include "compute/simulator/code/opcode.h"

namespace gx::sim {

using Sources = std::array<const Lanes*, 4>;

struct Arithmetic {
  /// Null for one that the simulator lacks.
  void (*run)(Lanes& to, const Sources& from, Mask lanes) = nullptr;
  std::uint8_t sources = 0;
  std::uint8_t flops = 0;
  int rounding = FE_TONEAREST;
};

/// The arithmetic that applies a lambda, whose parameters give the types, to each lane.
template <class Function, class Result, class... Arguments>
Arithmetic lanewise_as(Result (Function::*)(Arguments...) const, std::uint8_t flops) {
  const auto run = [](Lanes& to, const Sources& from, Mask lanes) {
    [&]<std::size_t... i>(std::index_sequence<i...>) {
      const Sources each = from;
      for_lanes(lanes,
                [&](int lane) { to[lane] = word_of(Function()(value_of<Arguments>((*each[i])[lane])...)); });
    }(std::index_sequence_for<Arguments...>());
  };
  return {run, sizeof...(Arguments), flops};
}
template <class Function>
Arithmetic lanewise(Function, std::uint8_t flops = 0) {
  return lanewise_as(&Function::operator(), flops);
}

Arithmetic whole_arithmetic(const Opcode& opcode);
Arithmetic float_arithmetic(const Opcode& opcode);
Arithmetic conversion(const Opcode& opcode);
/// The carry or borrow that an `add.cc` or its kin leaves, from two terms and the carry before.
Arithmetic carry_of(const Opcode& opcode);

/// Any of those.
Arithmetic arithmetic_of(std::string_view text);
/// "__nv_expf"
Arithmetic library_function(std::string_view name);

}  // namespace gx::sim
