#include "compute/labs/ldpc/transport_problem.h"

#include <fmt/format.h>

#include "compute/core/text.h"

namespace gx::ldpc {

TransportProblem::TransportProblem(Parameters& parameters)
    : TransportBlock(parameters), rv(static_cast<int>(parameters.integer("rv"))), matching(matching_for(rv)) {
  if (given_payload) parameters.drop({"seed"});
}

std::string TransportProblem::title() const {
  const bool padded = given_payload && given_payload->size() < plan.payload;
  return fmt::format("Transport block {} {} bits, sent as {}{}", padded ? "padded with zeros to" : "of",
                     format_count(plan.payload), format_count(matching.output_bits),
                     matching.output_bits < plan.payload ? ": too few to decode on their own" : "");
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
  std::vector<Output> all = sizes();
  all.insert(all.begin(), {"output", divide_up(g, 8), [bytes = arrays[output]] { return Hex{bytes}; }});
  return all;
}

}  // namespace gx::ldpc
