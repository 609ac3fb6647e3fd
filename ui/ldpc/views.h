#pragma once

#include "ui/drawing/figure.h"

namespace gx::ui {

View code_view();

}  // namespace gx::ui
