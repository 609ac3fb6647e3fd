#include "compute/labs/ldpc/receive_problem.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "compute/core/errors.h"
#include "compute/core/random.h"
#include "compute/core/text.h"
#include "compute/labs/ldpc/given_llrs.h"

namespace gx::ldpc {
namespace {

std::vector<int> versions_of(const Parameters& parameters) {
  const Array& numbers = parameters.data("rv").numbers;
  if (numbers.size() == 0 || numbers.size() > most_transmissions)
    throw InputError(
        fmt::format("rv names {} transmissions; it takes 1 to 4, as in rv=0,2,3,1", numbers.size()), "rv");
  std::vector<int> versions;
  for (Index i = 0; i < numbers.size(); ++i) {
    const double version = numbers.at(i);
    if (version != 0 && version != 1 && version != 2 && version != 3)
      throw InputError(
          fmt::format("rv cannot hold {}; a redundancy version is 0, 1, 2 or 3", numbers.text_at(i)), "rv");
    versions.push_back(static_cast<int>(version));
  }
  return versions;
}

Parameters& fitted_to_llrs(Parameters& parameters) {
  versions_of(parameters);
  if (!parameters.has("llrs")) return parameters;
  for (const char* name : {"snr", "blocks"}) {
    if (parameters.entry(name).given)
      throw InputError(fmt::format("{0} is for the simulated link; leave out either {0} or llrs", name),
                       name);
  }
  measure_llrs(parameters);
  return parameters;
}

/// The rows of the base graph up to the last whose parity a transmission sends.
int rows_reached(const Code& code, const RateMatching& matching) {
  const bool all_short = matching.short_blocks * matching.short_length == matching.output_bits;
  const int length = all_short ? matching.short_length : matching.long_length;
  const bool wraps = matching.start + length >= matching.buffer_bits - matching.fillers;
  const int end = wraps ? matching.buffer_bits : selected_place(matching, length - 1) + 1;
  return static_cast<int>(divide_up(end, code.zc)) + Code::punctured_columns - code.message_columns();
}

/// As qam_channel.h describes it.
Array normal_table() {
  std::vector<std::uint32_t> cdf;
  for (int steps = -noise_reach; steps < noise_reach; ++steps) {
    const double chance = std::erfc(-(steps + 0.5) / double{noise_steps} / std::numbers::sqrt2) / 2;
    cdf.push_back(static_cast<std::uint32_t>(std::min(chance * 0x1p32, 0x1p32 - 1)));
  }
  return Array::of(cdf);
}

Array all_graphs(const ReceiveProblem& problem) {
  std::vector<int> graphs;
  for (const DecodeProblem& decoding : problem.decodings) {
    const Array table = decoding.buffers()[DecodeProblem::graph].make({});
    graphs.insert(graphs.end(), table.data<int>(), table.data<int>() + table.size());
    graphs.resize(graphs.size() + problem.graph_length() - table.size());
  }
  return Array::of(graphs);
}

Array batch_of_messages(const ReceiveProblem& problem, const std::stop_token& stop) {
  Array messages(ElementType::u32, {problem.batch_code_blocks(), packed_code(problem.code).message_words});
  for_each_chunk(problem.batch_size, 1, stop, [&](Index number, Index) {
    const Array one = segment(problem.plan, problem.payload(number));
    std::copy_n(one.data(), one.bytes(), messages.writable() + number * one.bytes());
  });
  return messages;
}

}  // namespace

ReceiveProblem::ReceiveProblem(Parameters& parameters)
    : TransportBlock(fitted_to_llrs(parameters)), versions(versions_of(parameters)) {
  if (parameters.has("llrs")) {
    given_llrs = scale_llrs(parameters, *this);
    parameters.drop({"snr", "blocks", "seed"});
  } else {
    snr = parameters.real("snr");
    blocks = parameters.integer("blocks");
    // Enough code blocks to fill a large GPU, in buffers that are still quick to download and check.
    const Index bytes = Index{g} * transmissions() + Index{plan.blocks} * code.codeword_bits();
    batches = divide_up(blocks, std::clamp<Index>((Index{1} << 25) / bytes, 1, 2048));
    batch_size = divide_up(blocks, batches);
  }
  parameters.set("rv", fmt::to_string(fmt::join(versions, ",")));  // a record would keep only a list's hash
  int rows = Code::core_rows;
  for (const int version : versions) {
    rows = std::max(rows, rows_reached(code, matching_for(version)));
    decodings.emplace_back(code, rows, static_cast<int>(parameters.integer("iterations")),
                           batch_code_blocks());
  }
}

std::string modulation_name(int order) {
  return order == 1 ? "BPSK" : order == 2 ? "QPSK" : fmt::format("{}-QAM", 1 << order);
}

std::string ReceiveProblem::title() const {
  const std::string size =
      fmt::format("of {} bits, rv {}", format_count(plan.payload), fmt::join(versions, " "));
  if (given_llrs) return "Receiving a transport block " + size;
  return fmt::format("{} {}, as {} at {:g} dB", counted(static_cast<double>(blocks), "transport block"), size,
                     modulation_name(modulation_order), snr);
}

double ReceiveProblem::deviation() const {
  const double symbol_energy = modulation_order == 1 ? 1 : 2 * ((1 << modulation_order) - 1) / 3.0;
  return std::sqrt(symbol_energy / 2 / std::pow(10, snr / 10));
}

QamChannel ReceiveProblem::channel(Index batch, int transmission) const {
  return {.key = Random(seed, 1 + transmission).bits(batch),
          .gain = std::llround(0x1p32 * 2 * int{llr_unit} / int{level_unit} / (deviation() * deviation())),
          .first_llr = transmission * batch_size * g,
          .matching = matching_for(versions[transmission]),
          .code_blocks = plan.blocks,
          .deviation = static_cast<int>(std::lround(deviation() * int{level_unit})),
          .kept_axes = transmission == 0 ? static_cast<int>(kept_axes()) : 0};
}

Reception ReceiveProblem::reception(Index batch, int transmission) const {
  Reception reception{.matching = matching_for(versions[transmission]),
                      .code = packed_code(code),
                      .transmission = transmission,
                      .transport_blocks = static_cast<int>(batch_size),
                      .code_blocks = plan.blocks,
                      .share = plan.share(),
                      .checked_bits = plan.share() + plan.block_crc_bits(),
                      .soft_bits = decodings[transmission].bits(),
                      .crc_length = plan.crc.length,
                      .crc_polynomial = plan.crc.polynomial,
                      .block_polynomial = crc_24b.polynomial,
                      .block_shift = 1,
                      .sign = given_llrs && batch == 1 ? -1 : 1,
                      .first_outcome = static_cast<int>(batch * batch_size)};
  for (int each = 0; each < transmissions(); ++each)
    reception.starts[each] = matching_for(versions[each]).start;
  for (int bit = 0; bit < (plan.blocks > 1 ? plan.share() : 0); ++bit)
    reception.block_shift = shift_in(reception.block_shift, 0, plan.crc.length, plan.crc.polynomial);
  return reception;
}

std::vector<BufferSpec> ReceiveProblem::buffers() const {
  const PackedCode packed = packed_code(code);
  const Index count = batch_code_blocks();
  const BufferSpec unused = constant_buffer(Array::of(std::vector{0}));
  const BufferSpec sent{ElementType::u32, {count, packed.message_words}, [this](const std::stop_token& stop) {
                          return batch_of_messages(*this, stop);
                        }};
  return {given_llrs ? unused : sent,
          given_llrs ? unused : constant_buffer(normal_table()),
          {ElementType::i32, {graph_length()}},
          given_llrs ? unused : BufferSpec{ElementType::u32, {count, packed.codeword_words}},
          {ElementType::u8, {count, decodings.back().bits()}},
          {ElementType::u8, {count, code.message_bits()}},
          {ElementType::i32, {count}},
          constant_buffer(all_graphs(*this)),
          given_llrs ? constant_buffer(*given_llrs)
                     : BufferSpec{ElementType::u8, {transmissions() * batch_size, g}},
          given_llrs ? unused : BufferSpec{ElementType::i32, {kept_axes(), 2}},
          {ElementType::u32, {transmissions() * count, packed.message_words}},
          {ElementType::i32, {count, sizeof(BlockState) / sizeof(int)}},
          {ElementType::u8, {batches * batch_size}}};
}

Cost ReceiveProblem::cost() const {
  const auto count = static_cast<double>(blocks);
  return {.bytes = count * (1.0 * transmissions() * g + plan.payload / 8.0),
          .items = count * plan.payload,
          .item_rate = "b/s",
          .headline = Cost::Headline::items};
}

}  // namespace gx::ldpc
