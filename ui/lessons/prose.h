#pragma once

#include <QTextDocument>

#include "ui/drawing/figure.h"
#include "ui/lessons/lesson.h"

namespace gx::ui {

/// Fills a document with a lesson's Markdown, and with what `lookup` finds for each fact in it.
void set_prose(QTextDocument& document, const QString& markdown, int pixels, const Theme& theme,
               const std::function<Finding(const QString&)>& lookup = {});

/// The question and its choices, which a click chooses among.
Figure question_figure(const Question& question);

}  // namespace gx::ui
