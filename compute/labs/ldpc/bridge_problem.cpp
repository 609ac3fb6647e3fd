#include "compute/labs/ldpc/bridge_problem.h"

#include "compute/core/random.h"
#include "compute/labs/ldpc/parity_check.h"

namespace gx::ldpc {
namespace {

/// The first `count` bits of each block, in rows like those of `spec`, least significant first.
Array repack(const BufferSpec& spec, Index count, const std::function<Bits(Index block)>& bits_of) {
  Array array(spec.type, spec.shape);
  const Index width = array.columns() * size_of(array.type());
  for_each_chunk(array.rows(), 64, {}, [&](Index begin, Index end) {
    for (Index block = begin; block < end; ++block) {
      const Bits bits = bits_of(block);
      std::uint8_t* bytes = array.writable<std::uint8_t>() + block * width;
      std::fill_n(bytes, width, 0);
      for (Index i = 0; i < count; ++i) bytes[i / 8] |= bits[i] << i % 8;
    }
  });
  return array;
}

/// What the stages before the first would have left.
Array make_input(const BridgeProblem& problem, const std::stop_token& stop) {
  const int bits = problem.code.message_bits();
  Array segments = to_bytes(problem.make_messages(stop), bits);
  if (problem.from == Form::segments) return segments;
  const auto read = [&](Index block) { return problem.bits_of(Form::segments, segments, block); };
  if (problem.from == Form::reversed)
    return repack(problem.buffer_for(Form::reversed), 8 * segments.columns(), read);
  const Array padded = repack(problem.buffer_for(Form::padded), bits, read);
  return problem.from == Form::padded ? padded : encode_on_host(problem.code, padded);
}

}  // namespace

BridgeProblem::BridgeProblem(Parameters& parameters)
    : BatchProblem(parameters),
      in_eights(parameters.word("calls") == "eight"),
      reverses(parameters.word("reverse") == "true") {
  if (const int stage = parameters.choice<int>("stage"); stage > 0) {
    from = static_cast<Form>(stage - 1);
    to = static_cast<Form>(stage);
  }
}

std::string BridgeProblem::title() const {
  constexpr std::array stages{": reversal only", ": padding only", ": encoding only", ": unpacking only"};
  return BatchProblem::title() + ", OAI format" +
         (is_whole() ? "" : stages.at(static_cast<std::size_t>(from)));
}

BufferSpec BridgeProblem::buffer_for(Form form) const {
  if (form == Form::padded) return {ElementType::u32, {blocks, packed.message_words}};
  if (form == Form::encoded) return {ElementType::u32, {blocks, packed.codeword_words}};
  return {ElementType::u8,
          {blocks, form == Form::unpacked ? code.codeword_bits() : divide_up(code.message_bits(), 8)}};
}

std::vector<BufferSpec> BridgeProblem::buffers() const {
  BufferSpec first = buffer_for(from);
  first.make = [this](const std::stop_token& stop) { return make_input(*this, stop); };
  return {first, buffer_for(to)};
}

Bits BridgeProblem::bits_of(Form form, const Array& array, Index block) const {
  if (form != Form::unpacked) return unpack(array, block, form == Form::segments && reverses);
  const Array row = array.row(block);
  const auto* first = row.data<std::uint8_t>();
  return {first, first + array.columns()};
}

Checker BridgeProblem::make_checker(const Arrays& /*inputs*/, const std::stop_token& /*stop*/) const {
  return [this](const Arrays& arrays, Allowance, const std::stop_token& stop) {
    const bool encodes = from <= Form::padded && to >= Form::encoded;
    const auto faults_in = [&](Index block) -> Index {
      Bits before = bits_of(from, arrays[input], block);
      const Bits after = bits_of(to, arrays[output], block);
      if (encodes) return count_faults(code, before, after);
      if (to == Form::padded) before.resize(code.message_bits());
      before.resize(after.size());
      return before == after ? 0 : 1;
    };
    Verdict verdict = check_blocks(code, blocks, faults_in, stop);
    if (!encodes) verdict.method = "its input's bits";
    if (encodes && !reverses) verdict.method = "the codeword of the misread message";
    return verdict;
  };
}

std::vector<Output> BridgeProblem::outputs(const Arrays& arrays) const {
  const Array& bytes = arrays[output];
  if (!is_whole()) return {array_output("stage", bytes)};
  const auto rows_of = [this](Form form, const Array& array) {
    return [=, this](Index block) { return bits_of(form, array, block); };
  };
  return {codeword_output(rows_of(from, arrays[input]), rows_of(to, bytes)),
          {"message", arrays[input].size(), [segments = arrays[input]] { return Hex{segments}; }},
          array_output("bits", bytes)};
}

Bits BridgeProblem::first_codeword(const Arrays& arrays) const {
  if (!is_whole()) return {};
  Bits bits = bits_of(from, arrays[input], 0);
  const Bits sent = bits_of(to, arrays[output], 0);
  bits.resize(Index{Code::punctured_columns} * code.zc);
  bits.insert(bits.end(), sent.begin(), sent.end());
  return bits;
}

}  // namespace gx::ldpc
