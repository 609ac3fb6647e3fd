#include "compute/core/parameter_specs.h"
#include "compute/labs/ldpc/curve_file.h"
#include "compute/labs/ldpc/decode_problem.h"

namespace gx::ldpc {
namespace {

std::vector<ParameterSpec> parameters() {
  return {
      base_graph_parameter(),
      lifting_size_parameter(),
      parity_rows_parameter(),
      real_parameter("ebn0", "Eb/N0", "The energy for each message bit, over the density of the noise.",
                     {.initial = "1.5", .unit = "dB", .range = {-20, 100}, .slider = {-1, 7}}),
      integer_parameter("iterations", "Iterations", "The most passes over all the rows.",
                        {.initial = "10", .range = {1, 200}, .slider = {1, 30}}),
      choice("early_stop", "Stop early",
             "Ends a block after the first iteration that leaves every check satisfied.", {"true", "false"}),
      size_parameter("blocks", "Blocks", "How many random messages to send.",
                     {.initial = "32", .range = {1, 0x1p24}, .slider = {1, 8192}}),
      seed_parameter(),
      under(advanced, overlay_parameter(NoiseAxis::ebn0))};
}

Settings link(int bg, int zc, int rows, const char* ebn0, int blocks, const char* early_stop = "true") {
  return {{"bg", std::to_string(bg)},
          {"zc", std::to_string(zc)},
          {"parity_rows", std::to_string(rows)},
          {"ebn0", ebn0},
          {"blocks", std::to_string(blocks)},
          {"early_stop", early_stop}};
}

std::vector<Settings> verification() {
  std::vector<Settings> cases;
  for (const int bg : {1, 2}) {
    int count = 0;
    for (const int zc : lifting_sizes()) {
      const int rows = 4 + count % (bg == 1 ? 43 : 39);
      cases.push_back(
          link(bg, zc, rows, rows < 12 ? "3.5" : "1.5", 1 + zc % 5, ++count % 3 == 0 ? "false" : "true"));
    }
    cases.push_back(link(bg, 6, 20, "2", 1031));
    cases.push_back(link(bg, 32, 42, "40", 3, "false"));
  }
  return cases;
}

}  // namespace

Experiment decode_experiment() {
  return {.name = "ldpc-decode",
          .label = "Decode",
          .lab = "5G LDPC",
          .summary = "Sends random messages as QPSK through noise, and decodes them by layered min-sum.",
          .parameters = parameters(),
          .presets = {{"A short block through noise", link(2, 16, 12, "2", 32), "iterations", "layered"},
                      {"Too much noise", link(2, 16, 12, "-1", 32), "iterations", "layered"},
                      {"The largest code, rate 1/3", link(1, 384, 46, "1.2", 8)},
                      {"Error curve at rate 1/2", link(2, 104, 12, "1.5", 32), "curve"},
                      {"Error curve at rate 0.88", link(1, 384, 5, "3.6", 32), "curve"},
                      {"4,224 blocks, for a GPU", link(1, 384, 46, "1.8", 4224, "false")}},
          .make_problem = make_problem<DecodeProblem>,
          .verification = verification(),
          .report = {.quick = link(2, 104, 12, "2", 16, "false"),
                     .cpu = link(1, 384, 46, "1.8", 32, "false"),
                     .gpu = link(1, 384, 46, "1.8", 4224, "false"),
                     .size = "blocks",
                     .sweep = "1..{}:x4",
                     .further = {link(1, 384, 5, "4.5", 4224, "false")}},
          .reference_source = "compute/labs/ldpc/decode_reference.cpp"};
}

}  // namespace gx::ldpc
