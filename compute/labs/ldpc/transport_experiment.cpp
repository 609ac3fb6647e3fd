#include "compute/core/combinations.h"
#include "compute/core/parameter_specs.h"
#include "compute/labs/ldpc/transport_problem.h"

namespace gx::ldpc {
namespace {

std::vector<ParameterSpec> parameters() {
  return {
      {.name = "payload",
       .label = "Payload",
       .kind = ParameterKind::hex,
       .help =
           "Hex digits or bits; or text: and then any text; or file: and then a path, for that file's bytes. "
           "Zeros are added if "
           "its code blocks would not be equal.",
       .replaces = {"tbs", "seed"}},
      size_parameter("tbs", "Payload size", "The transport block size, for a random payload.",
                     {.initial = "1032", .unit = "bits", .range = {1, 0x1p23}, .slider = {24, 8424}}),
      real_parameter(
          "code_rate", "Code rate",
          "The target rate. With the size it chooses the base graph, and it sets g unless that is given.",
          {.initial = "0.5", .range = {0.02, 1}, .slider = {0.1, 0.95}}),
      {.name = "rv",
       .label = "Redundancy",
       .initial = "0",
       .help = "Where in the circular buffer sending starts. A retransmission takes another.",
       .choices = {"0", "1", "2", "3"}},
      {.name = "modulation_order",
       .label = "Bits a symbol",
       .initial = "2",
       .help = "1 for π/2-BPSK, 2 for QPSK, and 4 to 10 for 16-QAM to 1024-QAM.",
       .choices = {"1", "2", "4", "6", "8", "10"}},
      {.name = "layers",
       .label = "Layers",
       .initial = "1",
       .help = "The antenna layers that share the bits.",
       .choices = {"1", "2", "3", "4"}},
      integer_parameter("g", "Bits sent",
                        "The coded bits that there is room for: a multiple of modulation_order × layers.",
                        {.range = {1, 0x1p29}}),
      seed_parameter()};
}

Settings block(const char* tbs, const char* rate, Settings more = {}) {
  more.insert({{"tbs", tbs}, {"code_rate", rate}});
  return more;
}

std::vector<Settings> verification() {
  return each("rv", {"0", "1", "2", "3"}) *
         SettingsList{block("1", "0.5"),
                      block("24", "0.1"),
                      block("624", "0.3", {{"modulation_order", "6"}}),
                      block("1032", "0.75", {{"g", "100"}}),
                      block("3840", "0.19"),
                      block("8424", "0.33"),
                      block("16896", "0.85", {{"layers", "3"}, {"modulation_order", "10"}})};
}

}  // namespace

Experiment transport_experiment() {
  const Settings largest = block("1277992", "0.92578125", {{"layers", "4"}, {"modulation_order", "8"}});
  return {.name = "ldpc-transport",
          .label = "Transport",
          .lab = "5G LDPC",
          .summary = "Takes a payload through CRC, segmentation, encoding, rate matching and interleaving.",
          .parameters = parameters(),
          .presets = {{"A greeting", {{"payload", "text:Hello, 5G"}}},
                      {"Three code blocks", block("16896", "0.6", {{"modulation_order", "4"}}), "chain"},
                      {"A retransmission", block("1032", "0.75", {{"rv", "3"}}), "buffer"},
                      {"So low a rate that the buffer wraps", block("552", "0.12"), "buffer"},
                      {"The largest block of 5G", largest}},
          .make_problem = make_problem<TransportProblem>,
          .verification = verification(),
          .report = {.quick = block("75792", "0.78"), .cpu = largest, .gpu = largest},
          .reference_source = "compute/labs/ldpc/transport_reference.cpp"};
}

}  // namespace gx::ldpc
