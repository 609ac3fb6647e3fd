#include "compute/labs/ldpc/problem.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/labs/ldpc/parity_check.h"

namespace gx::ldpc {

BatchProblem::BatchProblem(Parameters& parameters)
    : code(code_of(parameters)), packed(packed_code(code)), seed(parameters.integer("seed")) {
  if (parameters.has("message")) {
    given_messages = messages_from(parameters.data("message"), code);
    parameters.derive("blocks", given_messages->rows(), "message");
    parameters.drop({"seed"});
  }
  blocks = parameters.integer("blocks");
}

std::string BatchProblem::title() const {
  return fmt::format("LDPC encoding of {}, base graph {}, Zc {}",
                     counted(static_cast<double>(blocks), "block"), code.bg, code.zc);
}

Cost BatchProblem::cost() const {
  const std::vector<BufferSpec> specs = buffers();
  return {.bytes = static_cast<double>(specs[input].bytes() + specs[output].bytes()),
          .items = static_cast<double>(blocks * code.message_bits()),
          .item_rate = "b/s",
          .headline = Cost::Headline::items};
}

Array BatchProblem::make_messages(const std::stop_token& stop) const {
  return given_messages ? *given_messages : random_messages(code, blocks, seed, stop);
}

EncodeProblem::EncodeProblem(Parameters& parameters) : BatchProblem(parameters) {
  for (const char* name : {"calls", "reverse", "stage"}) {
    if (parameters.word(name) != parameters.entry(name).spec->initial)
      throw InputError(fmt::format("{}={} needs format=oai", name, parameters.word(name)), name);
    parameters.drop({name});
  }
}

std::vector<BufferSpec> EncodeProblem::buffers() const {
  return {{ElementType::u32,
           {blocks, packed.message_words},
           [this](const std::stop_token& stop) { return make_messages(stop); }},
          {ElementType::u32, {blocks, packed.codeword_words}},
          constant_buffer(Array::of(encoding_schedule(code)))};
}

Checker EncodeProblem::make_checker(const Arrays& /*inputs*/, const std::stop_token& /*stop*/) const {
  return [this](const Arrays& arrays, Allowance, const std::stop_token& stop) {
    return check_codewords(code, arrays[input], arrays[output], stop);
  };
}

std::vector<Output> EncodeProblem::outputs(const Arrays& arrays) const {
  const auto hex = [this](const char* name, const Array& array, int bits) {
    return Output{name, blocks * divide_up(bits, 8), [=] { return Hex{to_bytes(array, bits)}; }};
  };
  return {hex("codeword", arrays[output], code.codeword_bits()),
          hex("message", arrays[input], code.message_bits())};
}

Bits EncodeProblem::first_codeword(const Arrays& arrays) const {
  return whole_codeword(code, arrays[input], arrays[output]);
}

std::string packed_only(const Problem& problem) {
  return dynamic_cast<const EncodeProblem*>(&problem) != nullptr ? "" : "takes format=packed";
}

}  // namespace gx::ldpc
