#include "compute/labs/transfer/problem.h"

#include <cstring>

#include "compute/core/random.h"
#include "compute/core/text.h"

namespace gx::transfer {

TransferProblem::TransferProblem(Parameters& parameters)
    : bytes(parameters.integer("bytes")),
      direction(parameters.choice<Direction>("direction")),
      seed(parameters.integer("seed")) {}

std::string TransferProblem::title() const {
  const std::string size = format_bytes(static_cast<double>(bytes));
  if (direction == Direction::device) return "Copy of " + size + " within the device";
  return (direction == Direction::upload ? "Upload of " : "Download of ") + size;
}

std::vector<BufferSpec> TransferProblem::buffers() const {
  // Random bytes, since zeros can be compressed and unwritten pages are not copied at all.
  const auto random_bytes = [this](const std::stop_token& stop) {
    const Random random(seed, 0);
    return tabulate<std::uint8_t>({bytes}, stop, [&](Index i) { return random.bits(i / 8) >> (i % 8 * 8); });
  };
  return {{.type = ElementType::u8,
           .shape = {bytes},
           .make = random_bytes,
           .on_host = direction == Direction::upload},
          {.type = ElementType::u8, .shape = {bytes}, .on_host = direction == Direction::download}};
}

Cost TransferProblem::cost() const {
  // Within a device each byte crosses the memory bus twice, as a kernel's reads and writes do.
  const bool within_device = direction == Direction::device;
  return {.bytes = static_cast<double>(bytes) * (within_device ? 2 : 1), .within_device = within_device};
}

Checker TransferProblem::make_checker(const Arrays& /*inputs*/, const std::stop_token& /*stop*/) const {
  return [this](const Arrays& arrays, Allowance, const std::stop_token& stop) {
    const auto* sent = arrays[source].data<std::uint8_t>();
    const auto* arrived = arrays[target].data<std::uint8_t>();
    const auto compare = [&](Comparison& comparison, Index begin, Index end) {
      if (std::memcmp(sent + begin, arrived + begin, end - begin) == 0)
        return comparison.add_equal(end - begin);
      for (Index i = begin; i < end; ++i) comparison.add(i, arrived[i], sent[i]);
    };
    return compare_in_chunks(bytes, 1 << 20, stop, compare).verdict("the source", "byte");
  };
}

std::string needs_the_host(const Problem& problem) {
  const bool within_device = dynamic_cast<const TransferProblem&>(problem).direction == Direction::device;
  return within_device ? "is for direction=upload or download" : "";
}

}  // namespace gx::transfer
