#pragma once

#include <QColor>
#include <QFont>

#include <array>

namespace gx::ui {

struct Theme {
  bool dark = false;
  QColor window;
  QColor surface;
  QColor line;
  QColor text;
  QColor muted;
  QColor accent;
  QColor good;
  QColor bad;
  /// Okabe and Ito's colours, which stay apart for colour-blind viewers.
  std::array<QColor, 7> palette;
  /// What every line's width is multiplied by.
  double stroke = 1;

  [[nodiscard]] QColor series(std::size_t index) const { return palette.at(index % palette.size()); }
  /// A colour thinned towards the surface: `strength` 0 is the surface, and 1 the colour.
  [[nodiscard]] QColor tint(const QColor& colour, double strength) const;
  /// A series' colour, pale enough to write on.
  [[nodiscard]] QColor pale(std::size_t index) const { return tint(series(index), dark ? 0.5 : 0.36); }
  /// Orange below zero and blue above, for a value from -1 to 1.
  [[nodiscard]] QColor diverging(double value) const;
};

const Theme& light_theme();
const Theme& dark_theme();
/// Black on white, with colours dark enough for paper.
const Theme& print_theme();

/// With thick lines, and greys that a lit room does not wash out.
Theme for_projector(Theme theme);

/// Viridis, for a value from 0 to 1. It also reads in grey.
QColor sequential_colour(double value);
/// Black or white, whichever reads on `background`.
QColor ink_on(const QColor& background);

/// Sizes are in pixels, so that a figure lays out alike on the screen and in a file.
QFont text_font(int pixels, bool bold = false);
QFont code_font(int pixels);

}  // namespace gx::ui
