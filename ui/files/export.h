#pragma once

#include <QSize>

#include <string>

#include "ui/drawing/figure.h"

namespace gx::ui {

constexpr int pixels_per_inch = 96;
constexpr QSize smallest_picture{320, 200};
/// A label has 12 pixels.
constexpr double usual_font_points = 9;
constexpr double smallest_font_points = 5;

using NamedTheme = std::pair<std::string, const Theme*>;
const std::vector<NamedTheme>& named_themes();

struct ExportOptions {
  /// In pixels.
  QSize size{1200, 675};
  /// A PNG has this many pixels for each.
  double scale = 1;
  const Theme* theme = &light_theme();
  Viewpoint viewpoint;
  /// The size of the labels. Other text, lines and markers grow with them, within the same `size`.
  double font_points = usual_font_points;
  /// In place of the figure's own. An empty one leaves it out.
  std::optional<QString> title;
  /// For a paper: no caption, no origin, and no title but `title`. A wrong result keeps its warning.
  bool bare = false;
};

/// The largest that leaves a picture of that size room for its figure.
double largest_font_points(QSize size);

QImage render_figure(const Figure& figure, const ExportOptions& options);
/// The bytes of a file whose `format` is png, pdf or svg.
QByteArray encode_figure(const Figure& figure, const QString& format, const ExportOptions& options);

/// Throws InputError unless `path` ends in .png, .pdf or .svg, or is "-" (a PNG), and can be written.
void require_picture_path(const std::string& path);
void save_figure(const Figure& figure, const std::string& path, const ExportOptions& options = {});

}  // namespace gx::ui
