// The JSON that the command line prints. Scripts rely on these names.
#pragma once

#include <string>
#include <vector>

#include "compute/core/machine.h"
#include "compute/core/result.h"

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

}  // namespace gx::app
