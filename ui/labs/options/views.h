#pragma once

#include "ui/drawing/figure.h"

namespace gx::ui {

View prices_view();
View curves_view();
View option_table_view();
View smile_view();
View vectors_view();
View precision_view();
View accuracy_view();
View solid_view();
View map_view();
View timeline_view();

}  // namespace gx::ui
