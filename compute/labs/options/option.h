// An option's inputs and outputs, as users name them.
#pragma once

#include <array>
#include <vector>

#include "compute/core/parameters.h"
#include "compute/labs/options/formula/layout.h"

namespace gx::options {

using Option = std::array<double, field_count>;

/// One for each Field, with its name, unit and range.
const std::vector<ParameterSpec>& field_parameters();
std::vector<std::string> field_names();
ParameterSpec precision_parameter();

/// The value that a device working in `type` gets.
double rounded_to(ElementType type, double value);

using gx::name_of;

struct QuantityName {
  const char* name;
  const char* label;
  const char* unit;
  const char* meaning;
};
const QuantityName& name_of(Quantity quantity);
std::vector<std::string> quantity_names();

}  // namespace gx::options
