// The JSON that the command line prints. Scripts rely on these names.
#pragma once

#include <string>
#include <vector>

#include "app/cli/comparison.h"
#include "compute/engine/reply.h"

namespace gx::app {

/// Longer outputs are left to --output.
constexpr Index longest_json_output = 65536;

struct ExperimentListing {
  const Experiment* experiment = nullptr;
  std::vector<KernelInfo> kernels;
  std::vector<std::string> views;
};

std::string devices_json(const Inventory& inventory);
std::string listing_json(const ExperimentListing& listing);
std::string listings_json(const std::vector<ExperimentListing>& listings);
std::string result_json(const Result& result);
/// For a user's kernel that did not run.
std::string refusal_json(const std::string& kernel, const std::vector<Finding>& findings);
std::string program_json(const ProgramRun& run);
std::string bench_json(const Records& records, const std::vector<Omission>& omissions, bool interrupted);
std::string comparison_json(const std::vector<Change>& changes, std::optional<double> margin);

}  // namespace gx::app
