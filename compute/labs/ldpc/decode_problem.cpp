#include "compute/labs/ldpc/decode_problem.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <numeric>

#include "compute/core/random.h"
#include "compute/core/text.h"

namespace gx::ldpc {
namespace {

/// As channel.h describes it.
Array odds_table(double deviation) {
  std::vector<std::uint32_t> noise_cdf;
  for (int level = -strongest; level < strongest; ++level) {
    const double chance =
        std::erfc((1 - (level + 0.5) / double{amplitude}) / deviation / std::numbers::sqrt2) / 2;
    noise_cdf.push_back(static_cast<std::uint32_t>(std::min(chance * 0x1p32, 0x1p32 - 1)));
  }
  return Array::of(noise_cdf);
}

/// As min_sum.h describes it.
Array graph_table(const Code& code, int rows) {
  std::vector<int> table(rows + 1);
  for (int row = 0; row < rows; ++row) {
    for (const Edge& edge : code.rows[row]) table.push_back(edge.column << 16 | edge.shift);
    table[row + 1] = static_cast<int>(table.size()) - rows - 1;
  }
  return Array::of(table);
}

}  // namespace

DecodeProblem::DecodeProblem(Code lifted, int rows, int iterations, Index count)
    : code(std::move(lifted)),
      decoding{.zc = code.zc,
               .message_columns = code.message_columns(),
               .rows = rows,
               .edges = graph_table(code, rows).data<int>()[rows],
               .iterations = iterations,
               .early_stop = 1},
      blocks(count) {}

DecodeProblem::DecodeProblem(Parameters& parameters)
    : DecodeProblem(code_of(parameters), parity_rows_of(parameters),
                    static_cast<int>(parameters.integer("iterations")), parameters.integer("blocks")) {
  decoding.early_stop = parameters.word("early_stop") == "true" ? 1 : 0;
  ebn0 = parameters.real("ebn0");
  seed = parameters.integer("seed");
  parameters.set("parity_rows", Index{decoding.rows});
}

double DecodeProblem::deviation() const { return std::sqrt(0.5 / (rate() * std::pow(10, ebn0 / 10))); }

Channel DecodeProblem::channel() const {
  return {Random(seed, 1).bits(0), packed_code(code), bits() / code.zc};
}

std::string DecodeProblem::title() const {
  return fmt::format("Decoding {} at {:g} dB: base graph {}, Zc {}, rate {:.2f}",
                     counted(static_cast<double>(blocks), "block"), ebn0, code.bg, code.zc, rate());
}

std::vector<BufferSpec> DecodeProblem::buffers() const {
  const PackedCode packed = packed_code(code);
  return {{ElementType::u32,
           {blocks, packed.message_words},
           [this](const std::stop_token& stop) { return random_messages(code, blocks, seed, stop); }},
          constant_buffer(odds_table(deviation())),
          constant_buffer(graph_table(code, decoding.rows)),
          {ElementType::u32, {blocks, packed.codeword_words}},
          {ElementType::u8, {blocks, bits()}},
          {ElementType::u8, {blocks, code.message_bits()}},
          {ElementType::i32, {blocks}},
          {ElementType::i32, {blocks}}};
}

Cost DecodeProblem::cost() const {
  return {.bytes = static_cast<double>(blocks * (bits() + code.message_bits())),
          .items = static_cast<double>(blocks * code.message_bits()),
          .item_rate = "b/s",
          .headline = Cost::Headline::items};
}

std::vector<Output> DecodeProblem::outputs(const Arrays& arrays) const {
  const auto total = [](const Array& counts) {
    return std::accumulate(counts.data<int>(), counts.data<int>() + counts.size(), 0.0);
  };
  const auto wrong_blocks = [counts = arrays[errors]] {
    return static_cast<int>(counts.size() -
                            std::count(counts.data<int>(), counts.data<int>() + counts.size(), 0));
  };
  const auto sent = static_cast<double>(blocks);
  return {scalar_output<double>("bler", [=] { return wrong_blocks() / sent; }),
          scalar_output<double>("ber", [=, counts = arrays[errors],
                                        bits = code.message_bits()] { return total(counts) / sent / bits; }),
          scalar_output<int>("block_errors", wrong_blocks),
          scalar_output<double>("mean_iterations",
                                [=, counts = arrays[iterations_used]] { return total(counts) / sent; })};
}

}  // namespace gx::ldpc
