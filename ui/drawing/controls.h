// Buttons that are part of a figure. Each takes its room off the left of `row`.
#pragma once

#include <QStringList>

#include "ui/drawing/canvas.h"

namespace gx::ui {

/// Returns the one that the user has chosen, or else `initial`. A file shows only that one.
Index draw_choices(Canvas& canvas, QRectF& row, const QStringList& labels, Index initial);
/// A small one, in outline. With no action it is greyed. Left out of files.
void draw_step_button(Canvas& canvas, QRectF& row, const QString& label, const QString& tip,
                      const std::optional<Action>& action);
/// Left out of files.
void draw_button(Canvas& canvas, QRectF& row, const QString& label, const Action& action);

}  // namespace gx::ui
