// Lays out a function so that its lanes meet again as early as they can.
#pragma once

#include "compute/simulator/code/instruction.h"

namespace gx::sim {

/// Instructions that run from the first to the last.
struct BasicBlock {
  static constexpr int none = -1;

  std::vector<Instruction> body;
  /// A branch. It leads to `taken` if that is set, and otherwise only says where the block's end is.
  Instruction ending{.op = Op::branch};
  int taken = none;
  int next = none;
};

/// Where lanes part, the warp runs those at the earliest instruction. So each block goes after all that lead
/// to it, and a loop's blocks go together, with a single way back at their end. The first block is the entry.
void append_in_order(std::vector<BasicBlock> blocks, std::vector<Instruction>& instructions);

}  // namespace gx::sim
