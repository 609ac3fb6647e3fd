#include "compute/core/combinations.h"
#include "compute/core/parameter_specs.h"
#include "compute/labs/options/job.h"

namespace gx::options {

Experiment job_experiment() {
  return {
      .name = "pricing-job",
      .label = "Whole job",
      .lab = "Options",
      .summary = "Prices options from the host's memory and back, by each way that data can travel.",
      .parameters = {size_parameter("n", "Random options", "As black-scholes draws them.",
                                    {.initial = "2^20", .range = {1, 0x1p32}, .slider = {0x1p10, 0x1p26}}),
                     precision_parameter(),
                     integer_parameter(
                         "chunks", "Chunks in a pipeline",
                         "More chunks overlap more of the work, but each costs three more commands.",
                         {.initial = "8", .range = {1, 256}, .slider = {1, 32}}),
                     seed_parameter()},
      .presets = {{"16,384 options", {{"n", "2^14"}}},
                  {"Where does the time go?", {}},
                  {"A small job is all overhead", {{"n", "2^12"}}},
                  {"16 million, for a GPU", {{"n", "2^24"}}}},
      .make_problem = make_problem<JobProblem>,
      .verification = each("type", {"f32", "f64"}) * each("n", {"1", "37", "100003"}) * each("chunks", {"7"}),
      .report = {.quick = {{"n", "2^18"}},
                 .cpu = {{"n", "2^22"}},
                 .gpu = {{"n", "2^22"}},
                 .size = "n",
                 .sweep = "2^10..{}:x4"},
      .reference_source = "compute/labs/options/plain/black_scholes.h"};
}

}  // namespace gx::options
