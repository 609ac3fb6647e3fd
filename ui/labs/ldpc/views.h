#pragma once

#include "ui/drawing/figure.h"

namespace gx::ui {

View codeword_view();
View graph_view();
View bridge_view();
View stages_view();
View chain_view();
View buffer_view();
View iterations_view();
View curve_view();

}  // namespace gx::ui
