#pragma once

#include "ui/drawing/figure.h"

namespace gx::ui {

View prices_view();
View option_table_view();
View surface_view();

}  // namespace gx::ui
