#pragma once

#include <QString>

#include <vector>

#include "compute/core/parameters.h"

namespace gx::ui {

/// The round values that a parameter's slider stops at, ascending. None if it has no slider.
std::vector<double> slider_stops(const ParameterSpec& spec);

/// A number as its field shows it: "0.05", "384", "2^20".
QString field_text(const ParameterSpec& spec, double value);

}  // namespace gx::ui
