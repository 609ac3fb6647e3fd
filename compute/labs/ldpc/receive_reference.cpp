// A plain receiver, which adds each LLR to its place in the order of sending, and the check that holds a
// device to it. A block that the noise has ruined is an outcome, and no fault.
#include <fmt/format.h>

#include <cmath>

#include "compute/core/parallel.h"
#include "compute/labs/ldpc/decode_reference.h"
#include "compute/labs/ldpc/receive_problem.h"
#include "compute/labs/ldpc/transport_reference.h"

namespace gx::ldpc {
namespace {

using Slot = ReceiveProblem::Slot;

constexpr double affordable_visits = 0x1p25;

/// TS 38.211 section 5.1, for the bits of one axis, of which `label` has the first in its lowest place.
int level_of(int label, int depth) {
  return depth == 0 ? 0 : (1 - 2 * (label & 1)) * ((1 << (depth - 1)) - level_of(label >> 1, depth - 1));
}

/// For bit j of the label that was sent, against its opposite, by trying every level.
double llr_of(int sent_label, int j, int depth, double arrived, double variance) {
  std::array nearest{HUGE_VAL, HUGE_VAL};
  for (int label = 0; label < 1 << depth; ++label) {
    double& least = nearest.at((label ^ sent_label) >> j & 1);
    least = std::min(least, std::pow(arrived - level_of(label, depth), 2));
  }
  return (nearest[1] - nearest[0]) / (2 * variance);
}

/// The LLRs of the axes that were kept, and the strength of their noise, within six deviations.
std::string fault_in_channel(const ReceiveProblem& problem, const Arrays& arrays) {
  const int order = problem.modulation_order;
  const int depth = (order + 1) / 2;
  double energy = 0;
  for (int label = 0; label < 1 << depth; ++label)
    energy += std::min(order, 2) * std::pow(level_of(label, depth), 2) / (1 << depth);
  const double variance = energy / std::pow(10, problem.snr / 10) / 2;
  const Array& axes = arrays[Slot::axes];
  Bits sent;
  for (Index number = 0; std::ssize(sent) < axes.rows() * depth; ++number)
    std::ranges::copy(rate_matched(problem, problem.versions[0], arrays[Slot::codewords], number),
                      std::back_inserter(sent));

  double squares = 0;
  for (Index axis = 0; axis < axes.rows(); ++axis) {
    const double arrived = axes.at(2 * axis + 1) / int{level_unit};
    squares += std::pow(arrived - axes.at(2 * axis), 2);
    int label = 0;
    while (label < 1 << depth && level_of(label, depth) != axes.at(2 * axis)) ++label;
    for (int j = 0; j < depth; ++j) {
      const Index bit = order == 1 ? axis : axis / 2 * order + axis % 2 + 2 * j;
      const double llr = (1 - 2 * sent[bit]) * int{llr_unit} * llr_of(label, j, depth, arrived, variance);
      if (std::abs(arrays[Slot::llrs].data<std::int8_t>()[bit] - std::clamp(llr, -127.0, 127.0)) > 0.51)
        return fmt::format("LLR {} is not what its symbol gives, which is {:.1f}", bit, llr);
    }
  }
  const auto count = static_cast<double>(axes.rows());
  if (std::abs(squares / count / variance - 1) <= 6 * std::sqrt(2 / count) + 16 / count) return {};
  return fmt::format("the noise has a variance of {:.3g}, where it should have {:.3g}", squares / count,
                     variance);
}

/// Of a code block of the first batch, after a transmission.
std::vector<int> first_beliefs(const ReceiveProblem& problem, const Arrays& arrays, Index block, int last,
                               int sign) {
  const int within = static_cast<int>(block % problem.plan.blocks);
  Index before = 0;
  for (int earlier = 0; earlier < within; ++earlier) before += sent_length(problem, earlier);
  std::vector<Index> sums(problem.code.codeword_bits());
  for (int each = 0; each <= last; ++each) {
    const std::int8_t* llr = arrays[Slot::llrs].data<std::int8_t>() +
                             (each * problem.batch_size + block / problem.plan.blocks) * problem.g + before;
    for (const int place : sent_places(problem, problem.versions[each], within)) sums[place] += sign * *llr++;
  }
  std::vector<int> beliefs(Index{2} * problem.code.zc);
  for (const Index sum : sums) beliefs.push_back(static_cast<int>(std::clamp<Index>(sum, -127, 127)));
  const auto fillers = beliefs.begin() + problem.code.message_bits() - problem.plan.fillers();
  std::replace(beliefs.begin(), fillers, 0, -1);
  std::fill_n(fillers, problem.plan.fillers(), 127);
  // Leaving out a row whose parity has arrived would be a fault, which the longer list then shows.
  while (std::ssize(beliefs) > problem.decodings[last].bits() && beliefs.back() == 0) beliefs.pop_back();
  return beliefs;
}

bool crc_holds(const Segmentation& plan, Bits bits) {
  bits.resize(plan.share() + plan.block_crc_bits());
  return is_divisible(bits, plan.blocks > 1 ? crc_24b : plan.crc);
}

struct Decoded {
  /// The transmission, counted from 1, after which the CRC holds, or 0.
  int passed_at = 0;
  bool with_iterations_to_spare = false;
};

Decoded receive_plainly(const ReceiveProblem& problem, const Arrays& arrays, Index block, int sign) {
  for (int each = 0; each < problem.transmissions(); ++each) {
    const DecodeProblem& decoding = problem.decodings[each];
    const auto settled = settles_at(decoding, first_beliefs(problem, arrays, block, each, sign),
                                    [&](const Bits& guess) { return crc_holds(problem.plan, guess); });
    if (settled) return {each + 1, *settled < decoding.decoding.iterations};
  }
  return {};
}

/// Whether the verdicts on a transport block and its code blocks are those of their bits.
bool is_judged_rightly(const ReceiveProblem& problem, const Arrays& arrays, Index number) {
  const Segmentation& plan = problem.plan;
  Bits joined;
  bool as_sent = !problem.given_llrs;
  std::vector<int> passed_at;
  for (Index block = number * plan.blocks; block < (number + 1) * plan.blocks; ++block) {
    const Bits bits =
        unpack(arrays[Slot::received], (problem.transmissions() - 1) * problem.batch_code_blocks() + block);
    as_sent = as_sent && bits == unpack(arrays[Slot::messages], block);
    passed_at.push_back(state_of(arrays, block).passed_at);
    if ((as_sent || crc_holds(plan, bits)) != (passed_at.back() > 0)) return false;
    joined.insert(joined.end(), bits.begin(), bits.begin() + plan.share());
  }
  const bool passes = std::ranges::min(passed_at) > 0 && (as_sent || is_divisible(joined, plan.crc));
  return arrays[Slot::outcomes].at(number) == (passes ? std::ranges::max(passed_at) : 0);
}

struct Judgement {
  std::string fault;
  bool disputed = false;
};

Judgement judge(const ReceiveProblem& problem, const Arrays& arrays, Index block) {
  const int passed_at = state_of(arrays, block).passed_at;
  if (const int last = problem.transmissions() - 1; passed_at == 0 || passed_at > last) {
    const Index length = arrays[Slot::soft].columns();
    const std::span soft(arrays[Slot::soft].data<std::int8_t>() + block * length, length);
    if (!std::ranges::equal(soft, first_beliefs(problem, arrays, block, last, 1)))
      return {fmt::format("code block {}'s combined LLRs are wrong", block)};
  }
  const Decoded plain = receive_plainly(problem, arrays, block, 1);
  if (plain.with_iterations_to_spare && (passed_at == 0 || passed_at > plain.passed_at))
    return {fmt::format("code block {} fails transmission {}, but the reference receiver decodes it", block,
                        plain.passed_at)};
  return {.disputed = plain.passed_at != passed_at};
}

/// The reference decodes code blocks that are spread over the batch, and as many that failed at first.
std::vector<Index> sample_of(const ReceiveProblem& problem, const Arrays& arrays) {
  double visits = 0;
  for (const DecodeProblem& decoding : problem.decodings) visits += decoding.edge_visits();
  const Index affordable = std::min<Index>(64, 1 + static_cast<Index>(affordable_visits / visits));
  const Index step = divide_up(problem.batch_code_blocks(), affordable);
  std::vector<Index> sample;
  for (Index block = 0, failures = 0; block < problem.batch_code_blocks(); ++block) {
    if (block % step == 0 || (state_of(arrays, block).passed_at != 1 && failures++ < affordable))
      sample.push_back(block);
  }
  return sample;
}

std::string fault_in_decoding(const ReceiveProblem& problem, const Arrays& arrays,
                              const std::stop_token& stop) {
  const std::vector<Index> sample = sample_of(problem, arrays);
  std::vector<Judgement> judgements(sample.size());
  for_each_chunk(std::ssize(sample), 1, stop,
                 [&](Index i, Index) { judgements[i] = judge(problem, arrays, sample[i]); });
  for (const Judgement& judgement : judgements) {
    if (!judgement.fault.empty()) return judgement.fault;
  }
  if (const Index disputed = std::ranges::count_if(judgements, &Judgement::disputed);
      disputed > 1 + std::ssize(sample) / 20)
    return fmt::format("the reference receiver disagrees on {} of {} code blocks", disputed, sample.size());
  if (problem.given_llrs && arrays[Slot::outcomes].at(1) > 0 &&
      receive_plainly(problem, arrays, 0, -1).passed_at == 0)
    return "the reference receiver does not decode the LLRs with their signs flipped";
  return {};
}

std::string fault_in_verdicts(const ReceiveProblem& problem, const Arrays& arrays,
                              const std::stop_token& stop) {
  const std::span outcomes(arrays[Slot::outcomes].data<std::uint8_t>(), arrays[Slot::outcomes].size());
  if (std::ranges::max(outcomes) > problem.transmissions()) return "a transport block has no verdict";
  Bits right(problem.batch_size);
  for_each_chunk(problem.batch_size, 1, stop, [&](Index number, Index) {
    right[number] = is_judged_rightly(problem, arrays, number) ? 1 : 0;
  });
  const auto wrong = std::ranges::find(right, 0);
  return wrong == right.end() ? ""
                              : fmt::format("transport block {}'s CRCs are misjudged", wrong - right.begin());
}

}  // namespace

Checker ReceiveProblem::make_checker(const Arrays& inputs, const std::stop_token& /*stop*/) const {
  const bool sound = given_llrs || carries_payload(*this, inputs[messages], batch_size - 1);
  return [this, sound](const Arrays& arrays, Allowance, const std::stop_token& stop) {
    if (!sound) return Verdict{.fault = "the code blocks do not carry the payload and its CRCs"};
    if (!given_llrs) {
      if (Verdict encoding = check_codewords(code, arrays[messages], arrays[codewords], stop);
          !encoding.passed)
        return encoding;
    }
    std::string fault = given_llrs ? "" : fault_in_channel(*this, arrays);
    if (fault.empty()) fault = fault_in_decoding(*this, arrays, stop);
    if (fault.empty()) fault = fault_in_verdicts(*this, arrays, stop);
    const bool sampled = std::ssize(sample_of(*this, arrays)) < blocks * plan.blocks;
    return Verdict{.passed = fault.empty(),
                   .method = sampled ? "a sample of the reference receiver's verdicts"
                                     : "the reference receiver's verdicts",
                   .fault = fault};
  };
}

}  // namespace gx::ldpc
