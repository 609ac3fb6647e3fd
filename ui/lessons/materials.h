// The files that a lesson's steps show. Each function throws InputError.
#pragma once

#include <QDir>

#include <set>

#include "ui/drawing/figure.h"
#include "ui/lessons/lesson_sections.h"
#include "ui/session/drafts.h"

namespace gx::ui {

struct Materials {
  QDir folder;
  Listings listings;
  /// The lesson is one of ours, so its code runs unasked.
  bool is_trusted = false;

  [[nodiscard]] Draft program(const QString& name) const;
  [[nodiscard]] Draft exercise(const QString& name) const;
  [[nodiscard]] QString source(const QString& name) const;
  [[nodiscard]] Figure picture(const QString& name) const;
  /// The file of this machine that a key's value stands for. Empty if it reads none.
  [[nodiscard]] QString path_of(const std::string& key, const QString& name) const;
};

/// The lines that `mark` gives by number, as in "3-5, 9", or else those that hold its text.
std::set<int> marked_lines(const QString& text, const QString& mark);
/// As many lines round the marked ones as there is room for.
Figure listing_figure(const QString& name, const QString& text, const std::set<int>& marked);

}  // namespace gx::ui
