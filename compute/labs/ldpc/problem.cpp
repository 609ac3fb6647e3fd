#include "compute/labs/ldpc/problem.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"

namespace gx::ldpc {

BatchProblem::BatchProblem(Parameters& parameters)
    : code(code_of(parameters)),
      packed(packed_code(code)),
      parity_rows(parity_rows_of(parameters)),
      keeps_punctured(parameters.word("punctured") == "keep"),
      seed(parameters.integer("seed")) {
  if (!keeps_punctured) parameters.drop({"punctured"});  // so that older timings are of the same problem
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

Output BatchProblem::codeword_output(std::function<Bits(Index block)> message,
                                     std::function<Bits(Index block)> sent) const {
  const Index kept = keeps_punctured ? Code::punctured_columns * code.zc : 0;
  const Index length = kept + (code.message_columns() + parity_rows - Code::punctured_columns) * code.zc;
  const Shape shape{blocks, divide_up(length, 8)};
  return {"codeword", element_count(shape), [=, message = std::move(message), sent = std::move(sent)] {
            Array bytes(ElementType::u8, shape);
            for_each_chunk(bytes.rows(), 64, {}, [&](Index begin, Index end) {
              for (Index block = begin; block < end; ++block) {
                Bits bits = sent(block);
                const Bits start = kept > 0 ? message(block) : Bits();
                bits.insert(bits.begin(), start.begin(), start.begin() + kept);
                pack_from_the_top({bits.data(), static_cast<std::size_t>(length)},
                                  bytes.writable<std::uint8_t>() + block * bytes.columns());
              }
            });
            return Hex{bytes};
          }};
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
  const auto rows_of = [](const Array& words) {
    return [words](Index block) { return unpack(words, block); };
  };
  const int bits = code.message_bits();
  return {codeword_output(rows_of(arrays[input]), rows_of(arrays[output])),
          {"message", blocks * divide_up(bits, 8),
           [bits, words = arrays[input]] { return Hex{to_bytes(words, bits)}; }}};
}

Bits EncodeProblem::first_codeword(const Arrays& arrays) const {
  return whole_codeword(code, arrays[input], arrays[output]);
}

std::string packed_only(const Problem& problem) {
  return dynamic_cast<const EncodeProblem*>(&problem) != nullptr ? "" : "takes format=packed";
}

}  // namespace gx::ldpc
