#pragma once

#include <optional>

#include "compute/core/experiment.h"

namespace gx::ui {

struct DataPlace {
  const Experiment* experiment = nullptr;
  const ParameterSpec* parameter = nullptr;
};

/// Where a data file belongs: with an experiment that knows its kind of table, or else with the open one.
/// Nothing for timings, or where that one takes no data.
std::optional<DataPlace> place_for(const std::string& path, const std::vector<Experiment>& experiments,
                                   const Experiment& open, const Settings& settings);

}  // namespace gx::ui
