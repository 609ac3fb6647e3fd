#include "compute/labs/ldpc/given_llrs.h"

#include <fmt/format.h>

#include <cmath>

#include "compute/core/errors.h"
#include "compute/core/random.h"
#include "compute/core/text.h"
#include "compute/labs/ldpc/allocation.h"
#include "compute/labs/ldpc/channel.h"

namespace gx::ldpc {
namespace {

Index transmissions_of(const Parameters& parameters) { return parameters.data("rv").numbers.size(); }

/// MATLAB has a transmission in each column.
bool is_in_columns(const Parameters& parameters) {
  const Array& llrs = parameters.data("llrs").numbers;
  return llrs.rows() != transmissions_of(parameters) && llrs.columns() == transmissions_of(parameters);
}

/// The median size of those that say something. A few huge ones, as for known bits, do not move it.
double typical_size(const Array& llrs, Index row) {
  std::vector<double> sizes;
  for (Index i = 0; i < llrs.columns(); ++i) {
    const double size = std::abs(llrs.at(row * llrs.columns() + i));
    if (std::isnan(size)) {
      throw InputError(fmt::format("llrs: value {} of transmission {} is NaN; write 0 where nothing is known",
                                   i + 1, row + 1),
                       "llrs");
    }
    if (std::isnormal(size)) sizes.push_back(size);
  }
  if (sizes.empty()) return 0;
  const auto middle = sizes.begin() + std::ssize(sizes) / 2;
  std::ranges::nth_element(sizes, middle);
  return *middle;
}

}  // namespace

void measure_llrs(Parameters& parameters) {
  const Array& llrs = parameters.data("llrs").numbers;
  const Index transmissions = transmissions_of(parameters);
  if (llrs.rows() != transmissions && !is_in_columns(parameters)) {
    throw InputError(
        fmt::format("llrs has {} of {}, but rv names {}; give a row of LLRs and a redundancy version "
                    "for each, as in rv=0,2 for two",
                    counted(static_cast<double>(llrs.rows()), "row"),
                    counted(static_cast<double>(llrs.columns()), "value"),
                    counted(static_cast<double>(transmissions), "transmission")),
        "llrs");
  }
  const Index length = llrs.size() / transmissions;
  if (parameters.has("g") && parameters.integer("g") != length) {
    throw InputError(fmt::format("llrs has {} values for each transmission, but g={}; leave g out", length,
                                 parameters.integer("g")),
                     "g");
  }
  if (!parameters.entry("tbs").given && !parameters.has("prbs") && !parameters.has("payload"))
    throw InputError("llrs do not tell the payload's size; give tbs, or the allocation with mcs and prbs",
                     "tbs");
  apply_allocation(parameters);
  if (const Index granule = parameters.integer("modulation_order") * parameters.integer("layers");
      length % granule != 0) {
    throw InputError(fmt::format("llrs has {} values for each transmission, which is no whole number of "
                                 "symbols: it must be a multiple of modulation_order × layers = {}",
                                 length, granule),
                     "llrs");
  }
  // Other signals may have taken the difference, but a wrong allocation is as likely.
  if (parameters.has("g") && parameters.integer("g") != length) {
    parameters.reading("llrs").notes.push_back(fmt::format(
        "{} for each transmission, though the allocation has room for {}", length, parameters.integer("g")));
  }
  parameters.set("g", length);
}

Array scale_llrs(Parameters& parameters, const TransportBlock& transport) {
  const Array& given = parameters.data("llrs").numbers;
  const Array llrs = is_in_columns(parameters) ? given.transposed() : given;
  // One scale serves them all, since a weaker transmission must count for less.
  double typical = 0;
  for (Index row = 0; row < llrs.rows(); ++row) typical = std::max(typical, typical_size(llrs, row));
  // Sums of repeated bits must fit a byte too.
  const double repeats =
      std::max(1.0, static_cast<double>(llrs.size()) / transport.plan.blocks / transport.buffer_bits);
  const double target = std::max(4.0, 24 / std::sqrt(repeats));
  const Array bytes = tabulate<std::uint8_t>(llrs.shape(), {}, [&](Index i) {
    return std::lround(
        std::clamp<double>(llrs.at(i) / (typical > 0 ? typical : 1) * target, -strongest, strongest));
  });

  std::vector<std::string>& notes = parameters.reading("llrs").notes;
  if (is_in_columns(parameters)) notes.emplace_back("a transmission in each column");
  if (typical > 0)
    notes.push_back(
        fmt::format("scaled so that their median size of {:.3g} becomes {:.0f}", typical, target));
  if (std::none_of(bytes.data<std::int8_t>(), bytes.data<std::int8_t>() + bytes.size(),
                   [](int llr) { return llr < 0; }))
    notes.emplace_back("none is negative, so none speaks for a 1 bit; LLRs must be signed");
  return bytes;
}

}  // namespace gx::ldpc
