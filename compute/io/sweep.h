#pragma once

#include <string>
#include <vector>

#include "compute/core/experiment.h"

namespace gx {

struct Sweep {
  const ParameterSpec* parameter = nullptr;
  std::vector<Value> values;
};

/// "n=2^10..2^28:x2" multiplies, "rate=0..0.1:0.02" steps, and "type=f32,f64" lists. Throws InputError.
Sweep parse_sweep(const Experiment& experiment, const std::string& text);

std::vector<std::string> swept_names(const std::vector<Sweep>& sweeps);
/// The values of a report's sweep, up to the size in `settings`.
std::string size_sweep(const ReportSizes& report, const Settings& settings);
/// Values that suit a first sweep of a parameter.
std::string usual_sweep(const Experiment& experiment, const ParameterSpec& spec);

/// Every combination of the sweeps' values, the last sweep changing fastest. Throws InputError.
std::vector<Setup> sweep_setups(const Experiment& experiment, const Settings& fixed,
                                const std::vector<Sweep>& sweeps);

}  // namespace gx
