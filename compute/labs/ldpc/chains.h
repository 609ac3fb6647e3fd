// Kernels that are a few launches in a row, written once for every back end. Each back end has a Launcher:
//   Launcher(device, code)
//   encode(packing, input, output, first, count)          encodes some blocks, with its fastest encoder
//   for_each<step>(name, first, count, value, buffers...)  calls step(value, pointers..., i) for each i
#pragma once

#include "compute/core/kernel.h"
#include "compute/labs/ldpc/bridge_problem.h"
#include "compute/labs/ldpc/bridge_steps.h"
#include "compute/labs/ldpc/rungs.h"
#include "compute/labs/ldpc/transport_problem.h"

/// OpenCL finds a step by its name, and the others by its address.
#define GX_FOR_EACH(launcher, step, ...) (launcher).template for_each<step>(#step, __VA_ARGS__)

namespace gx::ldpc {

/// Calls launch(first, count) for each of the problem's calls. Whoever makes a call waits for it.
Launch in_calls(const BridgeProblem& problem, std::function<void(Index, Index)> launch);

template <class Launcher>
Launch prepare_stages(typename Launcher::Device& device, const BridgeProblem& problem, Buffers& buffers) {
  std::array<const Buffer*, 5> forms{};
  const auto from = static_cast<std::size_t>(problem.from);
  const auto to = static_cast<std::size_t>(problem.to);
  forms.at(from) = &buffers[BridgeProblem::input];
  forms.at(to) = &buffers[BridgeProblem::output];
  for (std::size_t form = from + 1; form < to; ++form)
    forms.at(form) = &buffers.scratch(problem.buffer_for(static_cast<Form>(form)).bytes());

  return in_calls(problem,
                  [=, &problem, launcher = Launcher(device, problem.code)](Index first, Index count) {
                    const PackedCode& code = problem.packed;
                    const auto runs = [&](std::size_t stage) { return stage >= from && stage < to; };
                    const Index bytes = segment_bytes(code);
                    if (runs(0))
                      GX_FOR_EACH(launcher, reverse_step, first * bytes, count * bytes, int{problem.reverses},
                                  *forms[0], *forms[1]);
                    if (runs(1))
                      GX_FOR_EACH(launcher, pad_step, first * code.message_words, count * code.message_words,
                                  code, *forms[1], *forms[2]);
                    if (runs(2)) launcher.encode(in_words, *forms[2], *forms[3], first, count);
                    if (runs(3))
                      GX_FOR_EACH(launcher, unpack_step, first * code.codeword_words,
                                  count * code.codeword_words, code, *forms[3], *forms[4]);
                  });
}

template <class Launcher>
Launch prepare_fused(typename Launcher::Device& device, const BridgeProblem& problem, Buffers& buffers) {
  return in_calls(problem, [&, launcher = Launcher(device, problem.code)](Index first, Index count) {
    launcher.encode(problem.reverses ? as_oai : as_oai_unreversed, buffers[BridgeProblem::input],
                    buffers[BridgeProblem::output], first, count);
  });
}

/// The launcher's own encoder, on its own.
template <class Launcher>
Launch prepare_words(typename Launcher::Device& device, const EncodeProblem& problem, Buffers& buffers) {
  return {[&, launcher = Launcher(device, problem.code)](Steps& steps) {
    steps.in_slices(problem.blocks, encoding_work(problem.packed), [&](Index first, Index count) {
      launcher.encode(in_words, buffers[EncodeProblem::input], buffers[EncodeProblem::output], first, count);
    });
  }};
}

template <class Launcher>
Launch prepare_transport(typename Launcher::Device& device, const TransportProblem& problem,
                         Buffers& buffers) {
  return {[&, launcher = Launcher(device, problem.code)](Steps&) {
    const Buffer& codewords = buffers[TransportProblem::codewords];
    const Buffer& output = buffers[TransportProblem::output];
    launcher.encode(in_words, buffers[TransportProblem::messages], codewords, 0, problem.plan.blocks);
    GX_FOR_EACH(launcher, rate_match_step, 0, output.bytes(), problem.matching, codewords, output);
  }};
}

template <class Launcher>
Kernels chain_kernels() {
  return {make_kernel(prepare_stages<Launcher>, stages_info()),
          make_kernel(prepare_fused<Launcher>, fused_info(Launcher::encoder_source)),
          make_kernel(prepare_transport<Launcher>, gather_info())};
}

}  // namespace gx::ldpc
