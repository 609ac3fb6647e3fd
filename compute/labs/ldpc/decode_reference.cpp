// A plain decoder in exact integers, and the check that holds a device to it. A block that the channel has
// ruined is an outcome, and no fault.
#include "compute/labs/ldpc/decode_reference.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <numeric>

#include "compute/core/parallel.h"

namespace gx::ldpc {
namespace {

constexpr double affordable_visits = 0x1p24;

void update(const std::vector<Edge>& edges, int zc, int check, double scale, std::vector<int>& beliefs,
            int* check_messages) {
  std::array<int*, 19> bits{};
  std::array<int, 2> weakest{159, 159};
  int negatives = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    bits[i] =
        &beliefs[edges[i].column * zc + check + edges[i].shift - (check + edges[i].shift < zc ? 0 : zc)];
    *bits[i] -= check_messages[i];
    weakest = {std::min(weakest[0], std::abs(*bits[i])),
               std::min(weakest[1], std::max(weakest[0], std::abs(*bits[i])))};
    negatives += *bits[i] < 0 ? 1 : 0;
  }
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const int others_weakest = weakest[std::abs(*bits[i]) == weakest[0] ? 1 : 0];
    const int others_negative = negatives - (*bits[i] < 0 ? 1 : 0);
    check_messages[i] = (1 - others_negative % 2 * 2) * static_cast<int>(std::lrint(scale * others_weakest));
    *bits[i] += check_messages[i];
  }
}

std::optional<int> block_settles_at(const DecodeProblem& problem, const Arrays& arrays, Index block) {
  const Bits message = unpack(arrays[DecodeProblem::messages], block);
  const std::int8_t* soft = arrays[DecodeProblem::soft].data<std::int8_t>() + block * problem.bits();
  return settles_at(problem, {soft, soft + problem.bits()}, [&](const Bits& guess) {
    return std::equal(guess.begin(), guess.begin() + problem.code.message_bits(), message.begin());
  });
}

/// The share of bits that arrive with the wrong sign must be what the noise predicts, within six deviations.
std::string fault_in_channel(const DecodeProblem& problem, const Arrays& arrays) {
  const int punctured = Code::punctured_columns * problem.code.zc;
  const Index blocks = std::min<Index>(problem.blocks, divide_up(1 << 20, problem.bits()));
  double flipped = 0;
  for (Index block = 0; block < blocks; ++block) {
    const std::int8_t* soft = arrays[DecodeProblem::soft].data<std::int8_t>() + block * problem.bits();
    if (std::count(soft, soft + punctured, 0) < punctured)
      return "the receiver knows bits that were never sent";
    for (int i = punctured; i < problem.bits(); ++i)
      flipped += (bit_at(arrays[DecodeProblem::codewords], block, i - punctured) ? soft[i] > 0 : soft[i] < 0)
                     ? 1
                     : 0;
  }
  const double chance =
      std::erfc((1 + 0.5 / double{amplitude}) / problem.deviation() / std::numbers::sqrt2) / 2;
  const double expected = chance * static_cast<double>(blocks * (problem.bits() - punctured));
  if (std::abs(flipped - expected) <= 6 * std::sqrt(expected) + 4) return {};
  return fmt::format("the channel flipped {} bits, where its noise should flip about {:.0f}", flipped,
                     expected);
}

struct Judgement {
  bool miscounted = false;
  bool device_right = false;
  bool compared = false;
  std::optional<int> settled;
};

/// The reference decodes every block that the device got wrong, and a sample of the others.
std::vector<Judgement> judge(const DecodeProblem& problem, const Arrays& arrays,
                             const std::stop_token& stop) {
  const Index step =
      divide_up(problem.blocks, 1 + static_cast<Index>(affordable_visits / problem.edge_visits()));
  const int bits = problem.code.message_bits();
  std::vector<Judgement> judgements(problem.blocks);
  for_each_chunk(problem.blocks, 4, stop, [&](Index begin, Index end) {
    for (Index block = begin; block < end; ++block) {
      const Bits message = unpack(arrays[DecodeProblem::messages], block);
      const std::uint8_t* decoded = arrays[DecodeProblem::decoded].data<std::uint8_t>() + block * bits;
      const int wrong = std::inner_product(decoded, decoded + bits, message.begin(), 0, std::plus<>(),
                                           std::not_equal_to<>());
      const int used = arrays[DecodeProblem::iterations_used].data<int>()[block];
      const int least = problem.decoding.early_stop != 0 ? 1 : problem.decoding.iterations;
      Judgement& judgement = judgements[block];
      judgement = {wrong != arrays[DecodeProblem::errors].data<int>()[block] || used < least ||
                       used > problem.decoding.iterations,
                   wrong == 0, wrong > 0 || block % step == 0};
      if (judgement.compared) judgement.settled = block_settles_at(problem, arrays, block);
    }
  });
  return judgements;
}

std::string fault_in_decoding(const DecodeProblem& problem, const std::vector<Judgement>& judgements) {
  // Of the compared blocks that the device got wrong and right: how many, and how many the reference did not.
  std::array<Index, 2> compared{};
  std::array<Index, 2> disputed{};
  for (Index block = 0; block < problem.blocks; ++block) {
    const auto& [miscounted, device_right, was_compared, settled] = judgements[block];
    if (miscounted) return fmt::format("block {}'s errors or iterations are miscounted", block);
    if (!device_right && settled && *settled < problem.decoding.iterations)
      return fmt::format("block {} is wrong, but the reference decoder settles it in iteration {}", block,
                         *settled);
    compared.at(device_right ? 1 : 0) += was_compared ? 1 : 0;
    disputed.at(device_right ? 1 : 0) += was_compared && device_right != settled.has_value() ? 1 : 0;
  }
  for (std::size_t right = 0; right < 2; ++right) {
    if (disputed.at(right) <= 1 + compared.at(right) / 20) continue;
    return fmt::format("the reference decoder disagrees on {} of {} blocks that came out {}",
                       disputed.at(right), compared.at(right), right == 0 ? "wrong" : "right");
  }
  return {};
}

}  // namespace

std::optional<int> settles_at(const DecodeProblem& problem, std::vector<int> beliefs,
                              const std::function<bool(const Bits&)>& is_right) {
  const Code& code = problem.code;
  const Decoding& decoding = problem.decoding;
  std::vector<int> check_messages(Index{decoding.edges} * code.zc);
  Bits guess(beliefs.size());
  const double scale = std::array{4.0 / 5, 5.0 / 7, 2.0 / 3}.at(std::min(2, (decoding.rows - 1) / 8));
  std::optional<int> settled;
  for (int iteration = 1; iteration <= decoding.iterations; ++iteration) {
    int* next = check_messages.data();
    for (int row = 0; row < decoding.rows; ++row) {
      for (int check = 0; check < code.zc; ++check, next += code.rows[row].size())
        update(code.rows[row], code.zc, check, row < Code::core_rows ? 5.0 / 7 : scale, beliefs, next);
    }
    std::ranges::transform(beliefs, guess.begin(), [](int belief) { return belief < 0; });
    settled = is_right(guess) ? std::optional(settled.value_or(iteration)) : std::nullopt;
    if (decoding.early_stop != 0 && std::ranges::count(syndrome(code, guess, decoding.rows), 1) == 0) break;
  }
  return settled;
}

Checker DecodeProblem::make_checker(const Arrays& /*inputs*/, const std::stop_token& /*stop*/) const {
  return [this](const Arrays& arrays, Allowance, const std::stop_token& stop) {
    if (Verdict encoding = check_codewords(code, arrays[messages], arrays[codewords], stop); !encoding.passed)
      return encoding;
    std::string fault = fault_in_channel(*this, arrays);
    if (fault.empty()) fault = fault_in_decoding(*this, judge(*this, arrays, stop));
    return Verdict{.passed = fault.empty(),
                   .method = "the messages that the reference decoder recovers",
                   .fault = fault};
  };
}

}  // namespace gx::ldpc
