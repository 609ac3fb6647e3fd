#pragma once

#include "ui/drawing/figure.h"

namespace gx::ui {

/// The ViewCatalog of every lab.
std::vector<View> views_of(const std::string& experiment);

}  // namespace gx::ui
