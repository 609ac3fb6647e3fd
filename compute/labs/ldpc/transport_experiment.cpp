#include "compute/core/combinations.h"
#include "compute/labs/ldpc/transport_problem.h"

namespace gx::ldpc {
namespace {

std::vector<ParameterSpec> parameters() {
  return transport_parameters(
      {.name = "rv",
       .label = "Redundancy",
       .initial = "0",
       .help = "Where in the circular buffer sending starts. A retransmission takes another.",
       .choices = {"0", "1", "2", "3"}});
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
                      block("552", "0.2", {{"n_ref", "1900"}}),
                      block("552", "0.2", {{"n_ref", "470"}}),
                      {{"mcs_table", "2"}, {"mcs", "20"}, {"prbs", "11"}},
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
                      {"A limited buffer", block("1032", "0.5", {{"rv", "2"}, {"n_ref", "2400"}}), "buffer"},
                      {"MCS 16 on 51 resource blocks", {{"mcs", "16"}, {"prbs", "51"}}, "chain"},
                      {"The largest block of 5G", largest}},
          .make_problem = make_problem<TransportProblem>,
          .verification = verification(),
          .report = {.quick = block("75792", "0.78"), .cpu = largest, .gpu = largest},
          .reference_source = "compute/labs/ldpc/transport_reference.cpp"};
}

}  // namespace gx::ldpc
