// What every decoder is launched within. chains.h describes a Launcher.
#pragma once

#include "compute/labs/ldpc/chains.h"
#include "compute/labs/ldpc/decode_problem.h"

namespace gx::ldpc {

/// Encodes and adds noise before `decode`, and counts errors after it.
template <class Launcher>
Launch within_link(typename Launcher::Device& device, const DecodeProblem& problem, Buffers& buffers,
                   const std::function<void(Steps&)>& decode) {
  using Slot = DecodeProblem::Slot;
  const Launcher launcher(device, problem.code);
  const auto transmit = [&, launcher](Steps& steps) {
    steps.in_slices(problem.blocks, 2000.0 * problem.bits(), [&](Index first, Index count) {
      launcher.encode(in_words, buffers[Slot::messages], buffers[Slot::codewords], first, count);
      GX_FOR_EACH(launcher, noise_step, first * problem.bits(), count * problem.bits(), problem.channel(),
                  buffers[Slot::noise_cdf], buffers[Slot::codewords], buffers[Slot::soft]);
    });
  };
  const auto count_errors = [&, launcher](Steps&) {
    GX_FOR_EACH(launcher, count_step, 0, problem.blocks, packed_code(problem.code), buffers[Slot::messages],
                buffers[Slot::decoded], buffers[Slot::errors]);
  };
  return {.run = decode, .sum_depth = 0, .before = transmit, .after = count_errors};
}

/// Launches decode_block on `count` blocks from `first`, with the given beliefs and check messages.
using LayeredLaunch = std::function<void(const Decoding&, Index first, Index count, const Buffer& beliefs,
                                         const Buffer& check_messages)>;

/// The plain decoder's run. Its trace is the first block's beliefs, from the channel's and after each
/// iteration.
std::function<void(Steps&)> layered_run(const DecodeProblem& problem, const Device& device, Buffers& buffers,
                                        LayeredLaunch launch);

}  // namespace gx::ldpc
