#pragma once

#include "ui/drawing/figure.h"

namespace gx::ui {

View reduce_view();
View scan_view();
View sort_view();
View steps_view();
View drift_view();
View cub_view();

}  // namespace gx::ui
