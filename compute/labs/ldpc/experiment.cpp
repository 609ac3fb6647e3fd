#include "compute/core/parameter_specs.h"
#include "compute/labs/ldpc/bridge_problem.h"

namespace gx::ldpc {
namespace {

Settings batch(int bg, int zc, Index blocks, Settings more = {}) {
  more.insert({{"bg", std::to_string(bg)}, {"zc", std::to_string(zc)}, {"blocks", std::to_string(blocks)}});
  return more;
}

Settings oai(Settings more = {}) {
  more["format"] = "oai";
  return more;
}

std::vector<ParameterSpec> parameters() {
  ParameterSpec format =
      choice("format", "Format",
             "packed: 32-bit words in and out, least significant bit first. oai: OpenAirInterface's bytes "
             "in, most "
             "significant bit first, and a byte for each bit out.",
             {"packed", "oai"});
  format.resets = {"calls", "reverse", "stage"};
  return {
      base_graph_parameter(),
      lifting_size_parameter(),
      size_parameter("blocks", "Blocks", "How many random messages to encode.",
                     {.initial = "1", .range = {1, 0x1p30}, .slider = {1, 65536}}),
      {.name = "message",
       .label = "Message",
       .kind = ParameterKind::hex,
       .help =
           "22·Zc bits for graph 1, or 10·Zc for graph 2, as 0s and 1s, or in hex, most significant first "
           "and padded with zeros to a whole byte. Several in a row make a batch.",
       .replaces = {"blocks", "seed"}},
      parity_rows_parameter(),
      choice("punctured", "Punctured bits",
             "Whether the codeword that is written starts with the 2·Zc message bits that are never sent.",
             {"drop", "keep"}),
      format,
      choice("calls", "Segments a call",
             "With format=oai: all at once, or in calls of up to eight, each waited for, as OpenAirInterface "
             "makes them.",
             {"all", "eight"}),
      choice("reverse", "Reverse each byte",
             "With format=oai, false skips the reversal. Another message is then encoded, and the check "
             "holds the run to that.",
             {"true", "false"}),
      choice("stage", "Stage", "With format=oai, runs and times one stage on its own.",
             {"all", "reverse", "pad", "encode", "unpack"}),
      seed_parameter()};
}

std::vector<Settings> verification() {
  std::vector<Settings> cases;
  for (const int bg : {1, 2}) {
    for (const int zc : lifting_sizes()) {
      cases.push_back(batch(bg, zc, 1 + zc % 23));
      cases.push_back(batch(bg, zc, 1 + zc % 19, oai({{"calls", zc % 3 == 0 ? "eight" : "all"}})));
    }
    for (const int zc : {2, 104, 384}) cases.push_back(batch(bg, zc, 1031));
    for (const char* stage : {"all", "reverse", "pad", "encode", "unpack"})
      cases.push_back(batch(bg, 15, 11, oai({{"stage", stage}, {"reverse", bg == 1 ? "true" : "false"}})));
  }
  return cases;
}

std::shared_ptr<const Problem> make_either(Parameters& parameters) {
  return parameters.word("format") == "oai" ? make_problem<BridgeProblem>(parameters)
                                            : make_problem<EncodeProblem>(parameters);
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
                      {"OpenAirInterface's formats", batch(2, 7, 1, oai()), "bridge"},
                      {"The reversal left out", batch(2, 7, 1, oai({{"reverse", "false"}})), "bridge"},
                      {"What calls of eight cost", batch(1, 384, 128, oai()), "stages"},
                      {"A batch of 1,024", batch(1, 384, 1024)},
                      {"65,536 blocks, for a GPU", batch(1, 384, 65536)}},
          .make_problem = make_either,
          .verification = verification(),
          .report = {.quick = batch(1, 384, 128),
                     .cpu = batch(1, 384, 4096),
                     .gpu = batch(1, 384, 65536),
                     .size = "blocks",
                     .sweep = "1..{}:x4",
                     .further = {batch(1, 208, 65536),
                                 batch(2, 384, 65536),
                                 {{"bg", "1"}, {"zc", "384"}, {"blocks", "4096"}, {"format", "oai"}}}},
          .reference_source = "compute/labs/ldpc/plain/encode.h"};
}

}  // namespace gx::ldpc
