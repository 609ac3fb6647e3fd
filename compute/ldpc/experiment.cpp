#include "compute/ldpc/problem.h"

namespace gx::ldpc {
namespace {

Settings batch(int bg, int zc, Index blocks) {
  return {{"bg", std::to_string(bg)}, {"zc", std::to_string(zc)}, {"blocks", std::to_string(blocks)}};
}

std::vector<ParameterSpec> parameters() {
  std::vector<std::string> sizes;
  for (const int size : lifting_sizes()) sizes.push_back(std::to_string(size));
  return {
      {.name = "bg",
       .label = "Base graph",
       .initial = "1",
       .help = "Graph 1 is for long messages and high rates; graph 2 for short ones and rates down to 1/5.",
       .choices = {"1", "2"}},
      {.name = "zc",
       .label = "Lifting size",
       .initial = "384",
       .unit = "bits",
       .help = "The bits that each column of the base graph stands for.",
       .choices = sizes},
      {.name = "blocks",
       .label = "Blocks",
       .initial = "1",
       .help = "How many random messages to encode in one call.",
       .range = {1, 0x1p30},
       .slider = {1, 65536},
       .logarithmic = true},
      {.name = "message",
       .label = "Message",
       .kind = ParameterKind::hex,
       .help = "22·Zc bits for graph 1, or 10·Zc for graph 2, most significant first and padded with zeros "
               "to a whole byte. Several in a row make a batch.",
       .replaces = {"blocks", "seed"}},
      seed_parameter()};
}

std::vector<Settings> verification() {
  std::vector<Settings> cases;
  for (const int bg : {1, 2}) {
    for (const int zc : lifting_sizes()) cases.push_back(batch(bg, zc, 1 + zc % 23));
    for (const int zc : {2, 104, 384}) cases.push_back(batch(bg, zc, 1031));
  }
  return cases;
}

}  // namespace

Experiment encode_experiment() {
  return {.name = "ldpc-encode",
          .label = "Encode",
          .lab = "5G LDPC",
          .summary = "Adds the parity bits of 5G NR's LDPC code (3GPP TS 38.212) to a batch of messages.",
          .parameters = parameters(),
          .presets = {{"A short message", batch(2, 8, 1)},
                      {"The smallest code", batch(2, 2, 1)},
                      {"The largest code", batch(1, 384, 1)},
                      {"Columns that straddle words", batch(1, 104, 1)},
                      {"A batch of 1,024", batch(1, 384, 1024)},
                      {"65,536 blocks, for a GPU", batch(1, 384, 65536)}},
          .make_problem = make_problem<EncodeProblem>,
          .verification = verification(),
          .report = {.quick = batch(1, 384, 128), .cpu = batch(1, 384, 4096), .gpu = batch(1, 384, 65536)}};
}

}  // namespace gx::ldpc
