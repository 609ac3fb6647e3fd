#pragma once

#include <QTextDocument>

#include "ui/drawing/figure.h"
#include "ui/lessons/lesson.h"

namespace gx::ui {

/// What each fact came to, by its simplified text.
using Findings = std::map<QString, Finding>;

/// A lesson's Markdown, and how to set it.
struct Prose {
  QString markdown;
  /// Unset, braces are plain text.
  std::optional<Findings> findings;
  /// The type shrinks from the one size in pixels to the other, until the text fits its room.
  int largest = 16;
  int smallest = 16;
  QSizeF room;
  QColor accent;
  QColor muted;
  /// Set to give the glossary's terms their entries as tips. It may be empty.
  std::optional<QString> lab;

  /// Slow for a long text, so keep the document for as long as the prose is equal.
  [[nodiscard]] std::unique_ptr<QTextDocument> lay_out() const;

  bool operator==(const Prose&) const = default;
};

/// The question and its choices, which a click chooses among.
Figure question_figure(const Question& question, const QString& lab);

}  // namespace gx::ui
