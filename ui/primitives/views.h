#pragma once

#include "ui/drawing/figure.h"

namespace gx::ui {

View reduce_view();
View scan_view();
View steps_view();

}  // namespace gx::ui
