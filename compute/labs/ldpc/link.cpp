#include "compute/labs/ldpc/link.h"

namespace gx::ldpc {
namespace {

void trace_first_block(const DecodeProblem& problem, const Buffers& buffers, const Buffer& beliefs,
                       Steps& steps, const std::function<void(const Decoding&)>& decode) {
  Decoding decoding = problem.decoding;
  for (decoding.iterations = 0; decoding.iterations <= problem.decoding.iterations; ++decoding.iterations) {
    decode(decoding);
    steps.checkpoint();
    if (steps.read(buffers[DecodeProblem::iterations_used], ElementType::i32, 1).at(0) < decoding.iterations)
      return;
    const Array bytes = steps.read(beliefs, ElementType::u8, Index{2} * problem.bits());
    steps.record({.state = Array::of(std::vector<int>(bytes.data<std::int16_t>(),
                                                      bytes.data<std::int16_t>() + problem.bits()))});
  }
}

}  // namespace

std::function<void(Steps&)> layered_run(const DecodeProblem& problem, const Device& device, Buffers& buffers,
                                        LayeredLaunch launch) {
  const Index at_once =
      std::min(problem.blocks, Index{device.info().is_gpu ? 16 : 4} * device.info().compute_units);
  const Buffer& beliefs = buffers.scratch(at_once * problem.bits() * 2);
  const Buffer& check_messages = buffers.scratch(at_once * problem.decoding.edges * problem.code.zc);
  return [&, at_once, launch = std::move(launch)](Steps& steps) {
    if (steps.tracing())
      return trace_first_block(problem, buffers, beliefs, steps,
                               [&](const Decoding& part) { launch(part, 0, 1, beliefs, check_messages); });
    for (Index first = 0; first < problem.blocks; first += at_once) {
      launch(problem.decoding, first, std::min(at_once, problem.blocks - first), beliefs, check_messages);
      steps.pace(200 * problem.edge_visits() * static_cast<double>(at_once));
    }
  };
}

}  // namespace gx::ldpc
