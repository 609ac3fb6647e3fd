#pragma once

#include <QWidget>

#include "ui/session/playback.h"

namespace gx::ui {

/// The slider and the buttons that move through a figure's frames. Hidden while there are none.
QWidget* make_step_player(Playback& playback);

}  // namespace gx::ui
