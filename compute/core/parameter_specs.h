// The usual kinds of parameter. Like choice(), each takes its name, label and help first.
#pragma once

#include "compute/core/choice.h"

namespace gx {

/// The members of ParameterSpec that describe a number.
struct NumberSpec {
  const char* initial = "";
  const char* unit = "";
  Range range;
  Range slider;
};

inline ParameterSpec integer_parameter(const char* name, const char* label, const char* help,
                                       const NumberSpec& number) {
  return {.name = name,
          .label = label,
          .initial = number.initial,
          .unit = number.unit,
          .help = help,
          .range = number.range,
          .slider = number.slider};
}

/// A whole number with a logarithmic slider.
inline ParameterSpec size_parameter(const char* name, const char* label, const char* help,
                                    const NumberSpec& number) {
  ParameterSpec spec = integer_parameter(name, label, help, number);
  spec.logarithmic = true;
  return spec;
}

inline ParameterSpec real_parameter(const char* name, const char* label, const char* help,
                                    const NumberSpec& number) {
  ParameterSpec spec = integer_parameter(name, label, help, number);
  spec.kind = ParameterKind::real;
  return spec;
}

inline ParameterSpec under(const char* section, ParameterSpec spec) {
  spec.section = section;
  return spec;
}

}  // namespace gx
