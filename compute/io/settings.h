// From the text that users type to a Setup. Every function throws InputError, naming the
// parameter and what would be right.
#pragma once

#include <string>
#include <vector>

#include "compute/core/experiment.h"

namespace gx {

const Experiment& find_experiment(const std::vector<Experiment>& experiments, const std::string& name);
const ParameterSpec& find_parameter(const Experiment& experiment, const std::string& name);

/// "@FILE" reads data from a file.
Value parse_value(const ParameterSpec& spec, const std::string& text);
/// Words of the form NAME=VALUE.
Settings parse_settings(const std::vector<std::string>& words);
/// The same words again, for messages.
std::string to_text(const Settings& settings);

/// Parameters that `settings` leaves out take their initial values.
Parameters parse_parameters(const Experiment& experiment, const Settings& settings);
Setup make_setup(const Experiment& experiment, Parameters parameters);
Setup make_setup(const Experiment& experiment, const Settings& settings);

}  // namespace gx
