// What a reception tells its user.
#include <fmt/format.h>

#include "compute/core/text.h"
#include "compute/labs/ldpc/receive_problem.h"

namespace gx::ldpc {
namespace {

using Slot = ReceiveProblem::Slot;

Bits payload_in(const ReceiveProblem& problem, const Arrays& arrays) {
  const Segmentation& plan = problem.plan;
  Bits payload;
  for (Index block = 0; block < plan.blocks; ++block) {
    const Bits bits =
        unpack(arrays[Slot::received], Index{problem.transmissions() - 1} * plan.blocks + block);
    payload.insert(payload.end(), bits.begin(), bits.begin() + plan.share());
  }
  payload.resize(plan.payload);
  return payload;
}

std::string verdict_of(const ReceiveProblem& problem, const Arrays& arrays) {
  if (const double outcome = arrays[Slot::outcomes].at(0); outcome > 0) {
    const bool differs = problem.given_payload && payload_in(problem, arrays) != problem.payload();
    return fmt::format("Every CRC holds after {}{}.", counted(outcome, "transmission"),
                       differs ? ", but the payload is not the one given" : "");
  }
  if (arrays[Slot::outcomes].at(1) > 0)
    return "The CRC fails, but these LLRs decode with their signs flipped. A positive LLR must mean a 0 bit.";
  int failed = 0;
  for (Index block = 0; block < problem.plan.blocks; ++block)
    failed += state_of(arrays, block).passed_at == 0 ? 1 : 0;
  if (failed == 0) return "Each code block's CRC holds, but the transport block's fails.";
  return fmt::format("The CRC fails in {} of {}.", failed, counted(problem.plan.blocks, "code block"));
}

std::vector<Output> payload_outputs(const ReceiveProblem& problem, const Arrays& arrays) {
  const Index bytes = divide_up(problem.plan.payload, 8);
  const auto payload = [=, &problem] {
    Array packed(ElementType::u8, {1, bytes});
    pack_from_the_top(payload_in(problem, arrays), packed.writable<std::uint8_t>());
    return Hex{packed};
  };
  const auto for_each_block = [&](const char* name, int (*number)(BlockState)) {
    return Output{name, problem.plan.blocks, [=] {
                    std::vector<int> numbers;
                    for (Index block = 0; block < arrays[Slot::states].rows(); ++block)
                      numbers.push_back(number(state_of(arrays, block)));
                    return Array::of(numbers);
                  }};
  };
  return {{"payload", bytes, payload},
          {"crc_passed", 1, [=] { return std::string(arrays[Slot::outcomes].at(0) > 0 ? "true" : "false"); }},
          for_each_block("code_blocks_passed", [](BlockState state) { return state.passed_at > 0 ? 1 : 0; }),
          for_each_block("iterations", [](BlockState state) { return state.iterations; }),
          {"verdict", 1, [=, &problem] { return verdict_of(problem, arrays); }}};
}

std::vector<Output> rate_outputs(const ReceiveProblem& problem, const Array& outcomes) {
  const int last = problem.transmissions();
  const auto sent = static_cast<double>(problem.blocks);
  const auto errors_after = [outcomes, blocks = problem.blocks](int transmissions) {
    const auto* first = outcomes.data<std::uint8_t>();
    return static_cast<int>(std::count_if(
        first, first + blocks, [=](int outcome) { return outcome == 0 || outcome > transmissions; }));
  };
  const auto mean_transmissions = [=] {
    double mean = 1;
    for (int done = 1; done < last; ++done) mean += errors_after(done) / sent;
    return mean;
  };
  const double peak = problem.bits_per_symbol();
  std::vector outputs{
      scalar_output<double>("bler", [=] { return errors_after(last) / sent; }),
      scalar_output<double>("throughput",
                            [=] { return peak * (1 - errors_after(last) / sent) / mean_transmissions(); }),
      scalar_output<int>("block_errors", [=] { return errors_after(last); }),
      scalar_output<double>("mean_transmissions", mean_transmissions)};
  for (int done = 1; done < last; ++done)
    outputs.push_back(
        scalar_output<int>(fmt::format("errors_after_{}", done).c_str(), [=] { return errors_after(done); }));
  return outputs;
}

}  // namespace

std::vector<Output> ReceiveProblem::outputs(const Arrays& arrays) const {
  std::vector<Output> all =
      given_llrs ? payload_outputs(*this, arrays) : rate_outputs(*this, arrays[outcomes]);
  std::ranges::move(sizes(), std::back_inserter(all));
  return all;
}

}  // namespace gx::ldpc
