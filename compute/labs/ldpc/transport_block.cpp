#include "compute/labs/ldpc/transport_block.h"

#include <fmt/format.h>

#include <cmath>

#include "compute/core/errors.h"
#include "compute/core/parameter_specs.h"
#include "compute/core/random.h"
#include "compute/core/text.h"
#include "compute/labs/ldpc/allocation.h"

namespace gx::ldpc {
namespace {

/// The nearest size, in steps of `step` from `bits`, whose code blocks are equal.
int even_size(int bits, double code_rate, int step) {
  while (!Segmentation(bits, code_rate).is_even()) bits += step;
  return bits;
}

/// A payload sets the size, unless an allocation has.
void fit_payload(Parameters& parameters) {
  const Index bits = bits_of(parameters.data("payload")).size();
  const bool allocated = parameters.has("prbs");
  const Index most =
      allocated ? parameters.integer("tbs") : static_cast<Index>(parameters.entry("tbs").spec->range.max);
  if (bits == 0 || bits > most) {
    throw InputError(fmt::format("payload has {} bits; {} takes 1 to {}", bits,
                                 allocated ? "this allocation" : "it", most),
                     "payload");
  }
  if (allocated) return;
  const int step = bits % 8 == 0 ? 8 : bits % 4 == 0 ? 4 : 1;
  parameters.derive("tbs", even_size(static_cast<int>(bits), parameters.real("code_rate"), step), "payload");
}

Segmentation plan_for(Parameters& parameters) {
  apply_allocation(parameters);
  if (parameters.has("payload")) fit_payload(parameters);
  const double rate = parameters.real("code_rate");
  const auto bits = static_cast<int>(parameters.integer("tbs"));
  const Segmentation plan(bits, rate);
  if (plan.is_even()) return plan;
  throw InputError(
      fmt::format("tbs={} and its CRC do not divide into {} equal code blocks; the nearest whole bytes that "
                  "do are {} and {} bits",
                  bits, plan.blocks, even_size(bits / 8 * 8, rate, -8), even_size(bits / 8 * 8 + 8, rate, 8)),
      "tbs");
}

/// `granule` is the bits of one symbol on each layer.
int bits_sent(Parameters& parameters, const Segmentation& plan, int granule) {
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
  return g;
}

}  // namespace

TransportBlock::TransportBlock(Parameters& parameters)
    : seed(parameters.integer("seed")),
      plan(plan_for(parameters)),
      code(plan.bg, plan.zc),
      code_rate(parameters.real("code_rate")),
      modulation_order(static_cast<int>(parameters.integer("modulation_order"))),
      layers(static_cast<int>(parameters.integer("layers"))),
      g(bits_sent(parameters, plan, modulation_order * layers)),
      buffer_bits(code.codeword_bits()) {
  if (parameters.has("payload")) given_payload = bits_of(parameters.data("payload"));
  if (parameters.has("n_ref"))
    buffer_bits = static_cast<int>(std::min<Index>(buffer_bits, parameters.integer("n_ref")));
}

Bits TransportBlock::payload(Index number) const {
  Bits bits(plan.payload);
  const Random random(seed, 0);
  for (Index i = 0; i < (given_payload ? given_payload->size() : plan.payload); ++i)
    bits[i] =
        (given_payload ? given_payload->data<std::uint8_t>()[i] : random.bits(number * plan.payload + i)) & 1;
  return bits;
}

int TransportBlock::start_of(int version) const {
  const int column = (code.bg == 1 ? std::array{0, 17, 33, 56} : std::array{0, 13, 25, 43}).at(version);
  return column * buffer_bits / code.codeword_bits() * code.zc;
}

RateMatching TransportBlock::matching_for(int version) const {
  const int granule = modulation_order * layers;
  const int symbols = g / granule;
  const int first_filler =
      std::min(buffer_bits, code.message_bits() - plan.fillers() - Code::punctured_columns * code.zc);
  const int fillers = std::min(plan.fillers(), buffer_bits - first_filler);
  return {.output_bits = g,
          .bits_per_symbol = modulation_order,
          .short_blocks = plan.blocks - symbols % plan.blocks,
          .short_length = symbols / plan.blocks * granule,
          .long_length = (symbols / plan.blocks + 1) * granule,
          .buffer_bits = buffer_bits,
          .codeword_words = packed_code(code).codeword_words,
          .first_filler = first_filler,
          .fillers = fillers,
          .start = start_of(version) - std::clamp(start_of(version) - first_filler, 0, fillers)};
}

std::vector<Output> TransportBlock::sizes() const {
  return {number_output("bg", code.bg),
          number_output("zc", code.zc),
          number_output("code_blocks", plan.blocks),
          number_output("fillers", plan.fillers()),
          number_output("tbs", plan.payload),
          number_output("g", g),
          number_output("modulation_order", modulation_order),
          number_output("code_rate", code_rate)};
}

std::vector<ParameterSpec> transport_parameters(const ParameterSpec& rv) {
  ParameterSpec size =
      size_parameter("tbs", "Payload size", "The transport block size, for a random payload.",
                     {.initial = "1032", .unit = "bits", .range = {1, 0x1p23}, .slider = {24, 8424}});
  size.resets = {"symbols", "dmrs_per_prb", "overhead"};
  ParameterSpec rate = real_parameter(
      "code_rate", "Code rate",
      "The target rate. With the size it chooses the base graph, and it sets g unless that is given.",
      {.initial = "0.5", .range = {0.02, 1}, .slider = {0.1, 0.95}});
  rate.resets = {"mcs_table"};
  std::vector<ParameterSpec> specs{
      {.name = "payload",
       .label = "Payload",
       .kind = ParameterKind::hex,
       .help =
           "Hex digits or bits; or text: and then any text; or file: and then a path, for that file's bytes. "
           "Zeros are added if its code blocks would not be equal.",
       .replaces = {"tbs", "seed"}},
      size,
      rate,
      rv,
      {.name = "modulation_order",
       .label = "Bits a symbol",
       .initial = "2",
       .help = "1 for π/2-BPSK, 2 for QPSK, and 4 to 10 for 16-QAM to 1024-QAM.",
       .choices = {"1", "2", "4", "6", "8", "10"},
       .resets = {"mcs_table"}},
      {.name = "layers",
       .label = "Layers",
       .initial = "1",
       .help = "The antenna layers that share the bits.",
       .choices = {"1", "2", "3", "4"}},
      integer_parameter("g", "Bits sent",
                        "The coded bits that there is room for: a multiple of modulation_order × layers.",
                        {.range = {1, 0x1p29}}),
      under(advanced, integer_parameter(
                          "n_ref", "Limited buffer",
                          "The most bits of each codeword that the circular buffer holds. All, unless given.",
                          {.unit = "bits", .range = {1, 0x1p31}})),
      seed_parameter()};
  std::ranges::move(allocation_parameters(), std::back_inserter(specs));
  return specs;
}

}  // namespace gx::ldpc
