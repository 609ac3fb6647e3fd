#pragma once

#include "ui/drawing/figure.h"

namespace gx::ui {

View transfer_view();

}  // namespace gx::ui
