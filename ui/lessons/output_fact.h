#pragma once

#include "ui/lessons/facts.h"

namespace gx::ui {

/// An output, whole if it is short. `place` picks an element by its indices, or a field by its name.
Finding find_output(const Result& result, const std::string& name, const std::vector<std::string>& place);

}  // namespace gx::ui
