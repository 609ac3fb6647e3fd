#pragma once

#include "ui/drawing/figure.h"

namespace gx::ui {

View layout_view();
View product_view();

}  // namespace gx::ui
