// The whole receiver round any decoder of ldpc-decode, for every back end. chains.h describes a Launcher.
#pragma once

#include "compute/labs/ldpc/chains.h"
#include "compute/labs/ldpc/receive_problem.h"

namespace gx::ldpc {

template <class Launcher>
class Receiver {
 public:
  Receiver(typename Launcher::Device& device, const ReceiveProblem& problem, Buffers& buffers,
           const Kernel& decoder)
      : problem_(problem), buffers_(buffers), launcher_(device, problem.code) {
    for (const DecodeProblem& decoding : problem.decodings)
      decoders_.push_back(decoder.prepare(device, decoding, buffers).run);
  }

  /// The first batch goes last, so that the buffers are left with it.
  void simulate(Steps& steps) const {
    launcher_.encode(in_words, buffers_[Slot::messages], buffers_[Slot::codewords], 0,
                     problem_.batch_code_blocks());
    for (Index batch = problem_.batches - 1; batch >= 0; --batch) {
      for (int transmission = 0; transmission < problem_.transmissions(); ++transmission) {
        GX_FOR_EACH(launcher_, qam_step, 0, problem_.axis_count(), problem_.channel(batch, transmission),
                    buffers_[Slot::normal_cdf], buffers_[Slot::codewords], buffers_[Slot::llrs],
                    buffers_[Slot::axes]);
        steps.pace(4000.0 * problem_.g * static_cast<double>(problem_.batch_size));
        take_in(batch, transmission, steps);
      }
    }
  }

  void receive(Index batch, Steps& steps) const {
    for (int transmission = 0; transmission < problem_.transmissions(); ++transmission)
      take_in(batch, transmission, steps);
  }

 private:
  using Slot = ReceiveProblem::Slot;

  void take_in(Index batch, int transmission, Steps& steps) const {
    const Reception reception = problem_.reception(batch, transmission);
    const Index blocks = problem_.batch_code_blocks();
    const Buffer& states = buffers_[Slot::states];
    const Buffer& received = buffers_[Slot::received];
    GX_FOR_EACH(launcher_, copy_step, 0, problem_.graph_length(), transmission * problem_.graph_length(),
                buffers_[Slot::graphs], buffers_[Slot::graph]);
    GX_FOR_EACH(launcher_, recover_step, 0, blocks * reception.soft_bits, reception, buffers_[Slot::llrs],
                states, buffers_[Slot::soft]);
    decoders_[transmission](steps);
    GX_FOR_EACH(launcher_, pack_step, 0, blocks * reception.code.message_words, reception,
                buffers_[Slot::decoded], states, received);
    GX_FOR_EACH(launcher_, block_crc_step, 0, blocks, reception, received, buffers_[Slot::iterations_used],
                states);
    GX_FOR_EACH(launcher_, verdict_step, 0, problem_.batch_size, reception, states, buffers_[Slot::outcomes]);
  }

  const ReceiveProblem& problem_;
  const Buffers& buffers_;
  Launcher launcher_;
  std::vector<std::function<void(Steps&)>> decoders_;
};

/// It takes its name from the decoder.
template <class Launcher>
Kernel receiver_with(const Kernel& decoder) {
  const auto prepare = [decoder](Device& device, const Problem& untyped, Buffers& buffers) -> Launch {
    const auto& problem = dynamic_cast<const ReceiveProblem&>(untyped);
    const Receiver<Launcher> receiver(dynamic_cast<typename Launcher::Device&>(device), problem, buffers,
                                      decoder);
    if (!problem.given_llrs) return {[receiver](Steps& steps) { receiver.simulate(steps); }};
    return {.run = [receiver](Steps& steps) { receiver.receive(0, steps); },
            .sum_depth = 0,
            .before = [receiver](Steps& steps) { receiver.receive(1, steps); }};
  };
  return {{.experiment = "ldpc-receive",
           .name = decoder.info.name,
           .idea = "Each belief gathers its own LLRs, the decoder " + decoder.info.name +
                   " runs, and the CRCs follow.",
           .needs = decoder.info.needs,
           .main_source = "compute/labs/ldpc/receive_steps.h"},
          prepare};
}

}  // namespace gx::ldpc
