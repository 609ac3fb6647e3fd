#pragma once

#include "ui/drawing/figure.h"

namespace gx::ui {

View transfer_view();
View methods_view();

}  // namespace gx::ui
