#pragma once

#include "compute/core/parameters.h"

namespace gx {

/// The first of the choices is the default.
inline ParameterSpec choice(const char* name, const char* label, const char* help,
                            std::vector<std::string> choices) {
  return {.name = name,
          .label = label,
          .kind = ParameterKind::choice,
          .initial = choices.front(),
          .help = help,
          .choices = std::move(choices)};
}

}  // namespace gx
