#pragma once

#include <string>
#include <vector>

#include "compute/core/experiment.h"

namespace gx {

struct Sweep {
  const ParameterSpec* parameter = nullptr;
  std::vector<Value> values;
  /// It changes together with the sweep before it, and has as many values.
  bool in_step = false;
};

/// "n=2^10..2^28:x2" multiplies, "rate=0..0.1:0.02" steps, and "type=f32,f64" lists. Throws InputError.
Sweep parse_sweep(const Experiment& experiment, const std::string& text);
/// Each text is one of those, or a list of shapes such as "m,n=64x8,8x64", which gives a sweep for each name.
std::vector<Sweep> parse_sweeps(const Experiment& experiment, const std::vector<std::string>& texts);

/// The values of a report's sweep, up to the size in `settings`.
std::string size_sweep(const ReportSizes& report, const Settings& settings);
/// Values that suit a first sweep of a parameter.
std::string usual_sweep(const Experiment& experiment, const ParameterSpec& spec);

struct SweepPoints {
  std::vector<Setup> setups;
  /// The parameters that they differ in.
  std::vector<std::string> swept;
  /// The same, with those that change in step together.
  std::vector<std::vector<std::string>> axes;
  /// The combinations that make no problem, such as "k=32", each with the reason.
  std::vector<std::pair<std::string, std::string>> invalid;
};

/// Every combination of the sweeps' values, the last sweep changing fastest. Throws InputError if none is
/// valid.
SweepPoints sweep_points(const Experiment& experiment, const Settings& fixed,
                         const std::vector<Sweep>& sweeps);
/// "n=8 type=f32"
std::string place_in_sweep(const Parameters& parameters, const std::vector<std::string>& swept);

}  // namespace gx
