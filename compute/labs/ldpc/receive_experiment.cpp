#include "compute/core/parameter_specs.h"
#include "compute/labs/ldpc/curve_file.h"
#include "compute/labs/ldpc/receive_problem.h"

namespace gx::ldpc {
namespace {

std::vector<ParameterSpec> parameters() {
  std::vector<ParameterSpec> specs{
      {.name = "llrs",
       .label = "Your LLRs",
       .kind = ParameterKind::matrix,
       .help = "A row for each transmission, at any scale, positive for a 0 bit and not scrambled. Without "
               "them, the link is simulated.",
       .replaces = {"snr", "blocks", "seed"},
       .resets = {"g"}},
      real_parameter("snr", "SNR", "Es/N0: a symbol's mean energy over the density of the noise.",
                     {.initial = "3", .unit = "dB", .range = {-30, 50}, .slider = {-10, 30}}),
      size_parameter("blocks", "Blocks", "How many transport blocks to send.",
                     {.initial = "32", .range = {1, 0x1p28}, .slider = {1, 8192}})};
  std::ranges::move(
      transport_parameters(
          {.name = "rv",
           .label = "Redundancy",
           .kind = ParameterKind::list,
           .initial = "0",
           .help = "The redundancy version of each of up to four transmissions, such as 0,2,3,1.",
           .range = {0, 3}}),
      std::back_inserter(specs));
  specs.push_back(under(
      advanced,
      integer_parameter("iterations", "Iterations", "The decoder's most passes after each transmission.",
                        {.initial = "20", .range = {1, 200}, .slider = {1, 50}})));
  specs.push_back(under(advanced, overlay_parameter(NoiseAxis::snr)));
  return specs;
}

Settings link(const char* tbs, const char* rate, const char* order, const char* rv, const char* snr,
              const char* blocks, Settings more = {}) {
  more.insert({{"tbs", tbs},
               {"code_rate", rate},
               {"modulation_order", order},
               {"rv", rv},
               {"snr", snr},
               {"blocks", blocks}});
  return more;
}

/// Most lie near the noise at which blocks start to fail.
std::vector<Settings> verification() {
  return {link("1", "0.1", "1", "0", "-4", "40"),
          link("24", "0.3", "2", "0,2", "-3", "20"),
          link("1", "0.05", "2", "0", "0", "2051"),
          link("552", "0.04", "2", "0,1", "-13", "3"),
          link("552", "0.6", "4", "3,2,1,0", "2", "9", {{"n_ref", "1900"}}),
          link("552", "0.6", "2", "0,2", "9", "3", {{"n_ref", "470"}}),
          link("1032", "0.9", "6", "2", "50", "3"),
          link("1032", "0.75", "8", "0,2,3,1", "8", "9"),
          link("3840", "0.19", "2", "0", "-3.8", "3"),
          link("16896", "0.85", "10", "0,2", "28.5", "2", {{"layers", "3"}}),
          {{"mcs_table", "2"}, {"mcs", "20"}, {"prbs", "11"}, {"snr", "18.5"}, {"blocks", "3"}},
          {{"tbs", "1"}, {"rv", "0,3"}, {"llrs", "9 -3 0.5 inf -7 2; 1 1 -1 0 4 -8"}}};
}

}  // namespace

Experiment receive_experiment() {
  const auto largest = [](const char* blocks) { return link("8424", "0.5", "4", "0", "7.5", blocks); };
  return {
      .name = "ldpc-receive",
      .label = "Receive",
      .lab = "5G LDPC",
      .summary =
          "Combines the LLRs of up to four transmissions, decodes them and checks the CRCs. They are yours, "
          "or come from a simulated link.",
      .parameters = parameters(),
      .presets = {{"A second transmission rescues a block", link("552", "0.66", "4", "0,2", "6", "16")},
                  {"Four transmissions fill the buffer", link("1032", "0.85", "6", "0,2,3,1", "5", "8"),
                   "filling"},
                  {"64-QAM through noise", link("3240", "0.75", "6", "0", "19", "8"), "constellation"},
                  {"Error curve of QPSK at rate 1/2", link("1032", "0.5", "2", "0", "1.5", "32"), "curve"},
                  {"Throughput with retransmissions", link("552", "0.66", "4", "0,2", "6", "32"),
                   "throughput"},
                  {"MCS 27 on 273 resource blocks",
                   {{"mcs_table", "2"}, {"mcs", "27"}, {"prbs", "273"}, {"snr", "27"}, {"blocks", "1"}}},
                  {"16,384 blocks, for a GPU", largest("16384")}},
      .make_problem = make_problem<ReceiveProblem>,
      .verification = verification(),
      .report = {.quick = link("1032", "0.5", "4", "0", "8", "16"),
                 .cpu = largest("32"),
                 .gpu = largest("16384"),
                 .size = "blocks",
                 .sweep = "1..{}:x4"},
      .reference_source = "compute/labs/ldpc/receive_reference.cpp"};
}

}  // namespace gx::ldpc
