#include "compute/core/combinations.h"
#include "compute/core/parameter_specs.h"
#include "compute/labs/transfer/problem.h"

namespace gx::transfer {

Experiment transfer_experiment() {
  return {
      .name = "transfer",
      .label = "Transfer",
      .lab = "Memory",
      .summary =
          "Copies bytes to, from or within a device. No kernel moves memory much faster than the last.",
      .parameters = {size_parameter(
                         "bytes", "Size",
                         "How much to copy. A small copy measures latency, and a large one bandwidth.",
                         {.initial = "2^22", .unit = "bytes", .range = {1, 0x1p40}, .slider = {1, 0x1p30}}),
                     {.name = "direction",
                      .label = "Direction",
                      .kind = ParameterKind::choice,
                      .initial = "device",
                      .help = "From the host to the device, back again, or within the device's own memory.",
                      .choices = {"upload", "download", "device"}},
                     seed_parameter()},
      .presets = {{"4 MiB within the device", {}},
                  {"The bandwidth limit", {{"bytes", "2^28"}}},
                  {"Upload 64 MiB", {{"bytes", "2^26"}, {"direction", "upload"}}},
                  {"Download 64 MiB", {{"bytes", "2^26"}, {"direction", "download"}}},
                  {"Latency of one byte", {{"bytes", "1"}, {"direction", "upload"}}},
                  {"Which way should data travel?", {{"bytes", "2^26"}, {"direction", "upload"}}, "methods"}},
      .make_problem = make_problem<TransferProblem>,
      .verification =
          each("direction", {"upload", "download", "device"}) * each("bytes", {"1", "63", "4097", "2^23+5"}),
      .report = {.quick = {{"bytes", "2^24"}},
                 .cpu = {{"bytes", "2^28"}},
                 .gpu = {{"bytes", "2^30"}},
                 .size = "bytes",
                 .sweep = "2^10..{}:x4",
                 .further = {{{"bytes", "2^26"}, {"direction", "upload"}},
                             {{"bytes", "2^26"}, {"direction", "download"}}}},
      .reference_source = "compute/labs/transfer/cpu/copy.cpp"};
}

}  // namespace gx::transfer
