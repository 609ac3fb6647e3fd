#pragma once

#include "ui/drawing/figure.h"

namespace gx::ui {

View layout_view();
View order_view();
View swap_view();
View call_view();
View mistake_view();
View routes_view();
View tiles_view();
View product_view();

}  // namespace gx::ui
