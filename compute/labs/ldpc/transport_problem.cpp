#include "compute/labs/ldpc/transport_problem.h"

#include <fmt/format.h>

#include <cmath>

#include "compute/core/errors.h"
#include "compute/core/random.h"
#include "compute/core/text.h"

namespace gx::ldpc {
namespace {

/// The nearest size, in steps of `step` from `bits`, whose code blocks are equal.
int even_size(int bits, double code_rate, int step) {
  while (!Segmentation(bits, code_rate).is_even()) bits += step;
  return bits;
}

Segmentation plan_for(Parameters& parameters) {
  const double rate = parameters.real("code_rate");
  if (parameters.has("payload")) {
    const Index bits = bits_of(parameters.data("payload")).size();
    const auto most = static_cast<Index>(parameters.entry("tbs").spec->range.max);
    if (bits == 0 || bits > most)
      throw InputError(fmt::format("payload has {} bits; it takes 1 to {}", bits, most), "payload");
    parameters.derive("tbs",
                      even_size(static_cast<int>(bits), rate,
                                bits % 8 == 0   ? 8
                                : bits % 4 == 0 ? 4
                                                : 1),
                      "payload");
    parameters.drop({"seed"});
  }
  const auto bits = static_cast<int>(parameters.integer("tbs"));
  const Segmentation plan(bits, rate);
  if (plan.is_even()) return plan;
  throw InputError(
      fmt::format("tbs={} and its CRC do not divide into {} equal code blocks; the nearest whole bytes that "
                  "do are {} and {} bits",
                  bits, plan.blocks, even_size(bits / 8 * 8, rate, -8), even_size(bits / 8 * 8 + 8, rate, 8)),
      "tbs");
}

/// The symbols that each layer sends.
int symbols_for(Parameters& parameters, const Segmentation& plan, int granule) {
  if (!parameters.has("g")) {
    const auto symbols = static_cast<Index>(std::ceil(plan.payload / parameters.real("code_rate") / granule));
    parameters.set("g", std::max<Index>(symbols, plan.blocks) * granule);
  }
  const auto g = static_cast<int>(parameters.integer("g"));
  if (g < granule * plan.blocks) {
    throw InputError(
        fmt::format("g={} leaves a code block with nothing to send: {} at {} for one symbol on each layer "
                    "need at least {}",
                    g, counted(plan.blocks, "block"), counted(granule, "bit"), granule * plan.blocks),
        "g");
  }
  if (g % granule != 0) {
    throw InputError(fmt::format("g={} is no whole number of symbols: it must be a multiple of "
                                 "modulation_order × layers = {}, such as {} or {}",
                                 g, granule, g / granule * granule, (g / granule + 1) * granule),
                     "g");
  }
  return g / granule;
}

}  // namespace

TransportProblem::TransportProblem(Parameters& parameters)
    : seed(parameters.integer("seed")),
      plan(plan_for(parameters)),
      code(plan.bg, plan.zc),
      rv(static_cast<int>(parameters.integer("rv"))),
      layers(static_cast<int>(parameters.integer("layers"))) {
  if (parameters.has("payload")) given_payload = bits_of(parameters.data("payload"));
  const auto bits_per_symbol = static_cast<int>(parameters.integer("modulation_order"));
  const int granule = bits_per_symbol * layers;
  const int symbols = symbols_for(parameters, plan, granule);
  const int first_filler = code.message_bits() - plan.fillers() - Code::punctured_columns * code.zc;
  matching = {.output_bits = symbols * granule,
              .bits_per_symbol = bits_per_symbol,
              .short_blocks = plan.blocks - symbols % plan.blocks,
              .short_length = symbols / plan.blocks * granule,
              .long_length = (symbols / plan.blocks + 1) * granule,
              .codeword_bits = code.codeword_bits(),
              .codeword_words = packed_code(code).codeword_words,
              .first_filler = first_filler,
              .fillers = plan.fillers(),
              .start = start_of(rv) - std::clamp(start_of(rv) - first_filler, 0, plan.fillers())};
}

int TransportProblem::start_of(int version) const {
  return (code.bg == 1 ? std::array{0, 17, 33, 56} : std::array{0, 13, 25, 43}).at(version) * code.zc;
}

std::string TransportProblem::title() const {
  const bool padded = given_payload && given_payload->size() < plan.payload;
  return fmt::format("Transport block {} {} bits, sent as {}{}", padded ? "padded with zeros to" : "of",
                     format_count(plan.payload), format_count(matching.output_bits),
                     matching.output_bits < plan.payload ? ": too few to decode on their own" : "");
}

Bits TransportProblem::payload() const {
  Bits bits(plan.payload);
  const Random random(seed, 0);
  for (Index i = 0; i < (given_payload ? given_payload->size() : plan.payload); ++i)
    bits[i] = (given_payload ? given_payload->data<std::uint8_t>()[i] : random.bits(i)) & 1;
  return bits;
}

std::vector<BufferSpec> TransportProblem::buffers() const {
  return {{ElementType::u32,
           {plan.blocks, packed_code(code).message_words},
           [this](const std::stop_token&) { return segment(plan, payload()); }},
          {ElementType::u32, {plan.blocks, matching.codeword_words}},
          {ElementType::u8, {1, divide_up(matching.output_bits, 8)}}};
}

Cost TransportProblem::cost() const {
  return {.bytes = (plan.payload + matching.output_bits) / 8.0,
          .items = 1.0 * plan.payload,
          .item_rate = "b/s",
          .headline = Cost::Headline::items};
}

std::vector<Output> TransportProblem::outputs(const Arrays& arrays) const {
  const auto number = [](const char* name, int value) {
    return scalar_output<int>(name, [value] { return value; });
  };
  return {{"output", divide_up(matching.output_bits, 8), [bytes = arrays[output]] { return Hex{bytes}; }},
          number("bg", code.bg),
          number("zc", code.zc),
          number("code_blocks", plan.blocks),
          number("fillers", plan.fillers())};
}

}  // namespace gx::ldpc
