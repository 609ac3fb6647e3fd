#pragma once

#include "ui/drawing/figure.h"

namespace gx::ui {

View transpose_view();
View banks_view();

}  // namespace gx::ui
