#include "compute/labs/ldpc/allocation.h"

#include <fmt/format.h>

#include <cmath>

#include "compute/core/errors.h"
#include "compute/core/parameter_specs.h"

namespace gx::ldpc {
namespace {

struct Scheme {
  Index modulation_order;
  double code_rate;
};

/// Tables 5.1.3.1-1 to 5.1.3.1-3, from rates in 1024ths for QPSK, 16-QAM and so on.
std::vector<Scheme> mcs_table(Index number) {
  static const std::array<std::vector<std::vector<double>>, 3> tables{
      {{{120, 157, 193, 251, 308, 379, 449, 526, 602, 679},
        {340, 378, 434, 490, 553, 616, 658},
        {438, 466, 517, 567, 616, 666, 719, 772, 822, 873, 910, 948}},
       {{120, 193, 308, 449, 602},
        {378, 434, 490, 553, 616, 658},
        {466, 517, 567, 616, 666, 719, 772, 822, 873},
        {682.5, 711, 754, 797, 841, 885, 916.5, 948}},
       {{30, 40, 50, 64, 78, 99, 120, 157, 193, 251, 308, 379, 449, 526, 602},
        {340, 378, 434, 490, 553, 616},
        {438, 466, 517, 567, 616, 666, 719, 772}}}};
  std::vector<Scheme> schemes;
  Index order = 0;
  for (const std::vector<double>& rates : tables.at(number - 1)) {
    order += 2;
    for (const double rate : rates) schemes.push_back({order, rate / 1024});
  }
  return schemes;
}

/// Table 5.1.3.2-1.
constexpr std::array small_sizes{
    24,   32,   40,   48,   56,   64,   72,   80,   88,   96,   104,  112,  120,  128,  136,  144,
    152,  160,  168,  176,  184,  192,  208,  224,  240,  256,  272,  288,  304,  320,  336,  352,
    368,  384,  408,  432,  456,  480,  504,  528,  552,  576,  608,  640,  672,  704,  736,  768,
    808,  848,  888,  928,  984,  1032, 1064, 1128, 1160, 1192, 1224, 1256, 1288, 1320, 1352, 1416,
    1480, 1544, 1608, 1672, 1736, 1800, 1864, 1928, 2024, 2088, 2152, 2216, 2280, 2408, 2472, 2536,
    2600, 2664, 2728, 2792, 2856, 2976, 3104, 3240, 3368, 3496, 3624, 3752, 3824};

/// Section 5.1.3.2, for an allocation that could carry `bits` of information.
Index block_size(double bits, double code_rate) {
  if (bits <= small_sizes.back()) {
    const double step = std::ldexp(1, std::max(3, std::ilogb(bits) - 6));
    return *std::ranges::lower_bound(small_sizes, step * std::floor(bits / step));
  }
  const double step = std::ldexp(1, std::ilogb(bits - 24) - 5);
  const Index with_crc = std::max<Index>(3840, std::llround((bits - 24) / step) * std::llround(step)) + 24;
  const Index blocks = code_rate <= 0.25      ? divide_up(with_crc, 3816)
                       : with_crc > 8424 + 24 ? divide_up(with_crc, 8424)
                                              : 1;
  return 8 * blocks * divide_up(with_crc, 8 * blocks) - 24;
}

void settle(Parameters& parameters, const char* name, const Value& value, const char* source) {
  if (parameters.entry(name).given && parameters.word(name) != to_text(value)) {
    throw InputError(fmt::format("{0}={1} disagrees with {2}, which makes {0}={3}; leave {0} out", name,
                                 parameters.word(name), source, to_text(value)),
                     name);
  }
  parameters.set(name, value);
}

/// Whether `leader` is set. If it is not, its followers play no part.
bool leads(Parameters& parameters, const char* leader, const std::vector<std::string>& followers) {
  if (parameters.has(leader)) return true;
  for (const std::string& name : followers) {
    if (parameters.entry(name).given)
      throw InputError(fmt::format("{}={} needs {}", name, parameters.word(name), leader), name);
  }
  parameters.drop(followers);
  return false;
}

void apply_mcs(Parameters& parameters) {
  const std::vector<Scheme> table = mcs_table(parameters.integer("mcs_table"));
  const Index index = parameters.integer("mcs");
  if (index >= std::ssize(table)) {
    throw InputError(fmt::format("mcs={} is reserved for retransmissions in table {}, and has no rate; give "
                                 "the first transmission's, from 0 to {}",
                                 index, parameters.word("mcs_table"), table.size() - 1),
                     "mcs");
  }
  settle(parameters, "modulation_order", table[index].modulation_order, "mcs");
  settle(parameters, "code_rate", table[index].code_rate, "mcs");
}

void apply_resources(Parameters& parameters) {
  const Index all = 12 * parameters.integer("symbols");
  const Index free = all - parameters.integer("dmrs_per_prb") - parameters.integer("overhead");
  if (free <= 0) {
    throw InputError(fmt::format("dmrs_per_prb and overhead take {} resource elements, but symbols={} has "
                                 "only {} in a resource block",
                                 all - free, parameters.word("symbols"), all),
                     "dmrs_per_prb");
  }
  const Index bits_per_element =
      parameters.integer("prbs") * parameters.integer("modulation_order") * parameters.integer("layers");
  const double rate = parameters.real("code_rate");
  const Index counted_bits = std::min<Index>(156, free) * bits_per_element;
  settle(parameters, "tbs", block_size(rate * static_cast<double>(counted_bits), rate), "the allocation");
  if (!parameters.has("g")) parameters.set("g", free * bits_per_element);
}

}  // namespace

std::vector<ParameterSpec> allocation_parameters() {
  constexpr const char* section = "Allocation";
  ParameterSpec mcs = integer_parameter(
      "mcs", "MCS", "The index of a modulation and coding scheme. It sets modulation_order and code_rate.",
      {.range = {0, 31}, .slider = {0, 27}});
  mcs.replaces = {"modulation_order", "code_rate"};
  ParameterSpec prbs = integer_parameter(
      "prbs", "Resource blocks", "Each is 12 subcarriers wide. They set tbs, and g unless that is given.",
      {.range = {1, 275}, .slider = {1, 275}});
  prbs.replaces = {"tbs"};
  return {under(section, mcs),
          {.name = "mcs_table",
           .label = "MCS table",
           .initial = "1",
           .help = "1 goes up to 64-QAM, 2 up to 256-QAM, and 3 down to the lowest rates.",
           .choices = {"1", "2", "3"},
           .section = section},
          under(section, prbs),
          under(section, integer_parameter("symbols", "OFDM symbols", "The allocation's length in its slot.",
                                           {.initial = "14", .range = {1, 14}, .slider = {1, 14}})),
          under(section, integer_parameter("dmrs_per_prb", "DMRS",
                                           "The resource elements of each resource block that reference "
                                           "signals take, or that are left empty beside them.",
                                           {.initial = "12", .range = {0, 167}, .slider = {0, 48}})),
          {.name = "overhead",
           .label = "Overhead",
           .initial = "0",
           .help = "xOverhead: further resource elements of each resource block that carry no data.",
           .choices = {"0", "6", "12", "18"},
           .section = section}};
}

void apply_allocation(Parameters& parameters) {
  if (leads(parameters, "mcs", {"mcs_table"})) apply_mcs(parameters);
  if (leads(parameters, "prbs", {"symbols", "dmrs_per_prb", "overhead"})) apply_resources(parameters);
}

}  // namespace gx::ldpc
