// From the text that users type to a Setup. Every function throws InputError, naming the
// parameter and what would be right.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/core/experiment.h"

namespace gx {

const Experiment& find_experiment(const std::vector<Experiment>& experiments, const std::string& name);
const ParameterSpec& find_parameter(const Experiment& experiment, const std::string& name);

/// For a number that is out of range but would do as a percentage: "is 5, which looks like…". Else nothing.
std::string percentage_hint(const ParameterSpec& spec, double value);
/// "@FILE" reads data from a file.
Value parse_value(const ParameterSpec& spec, const std::string& text);
/// A whole number as a user would type it for this parameter: "384", "2^20".
std::string integer_text(const ParameterSpec& spec, Index value);
/// Words of the form NAME=VALUE.
Settings parse_settings(const std::vector<std::string>& words);
/// In quotes if a shell would need them.
std::string shell_word(const std::string& text);
/// The same words again, as a shell takes them.
std::string to_text(const Settings& settings);

/// Parameters that `settings` leaves out take their initial values.
Parameters parse_parameters(const Experiment& experiment, const Settings& settings);
Setup make_setup(const Experiment& experiment, Parameters parameters);
Setup make_setup(const Experiment& experiment, const Settings& settings);
/// The same setup in f32, if it was the data and not the user that chose f64. Its readings give the reason.
std::optional<Setup> in_single_precision(const Setup& setup, const std::string& reason);
/// The same, with a work-group size that the user left alone cut down to `threads`.
Setup with_groups_up_to(const Setup& setup, Index threads);

}  // namespace gx
