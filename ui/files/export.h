#pragma once

#include <QSize>

#include <string>

#include "ui/drawing/figure.h"

namespace gx::ui {

constexpr int pixels_per_inch = 96;

using NamedTheme = std::pair<std::string, const Theme*>;
const std::vector<NamedTheme>& named_themes();

struct ExportOptions {
  /// In the figure's pixels.
  QSize size{1200, 675};
  /// A PNG has this many pixels for each.
  double scale = 1;
  const Theme* theme = &light_theme();
  Viewpoint viewpoint;
};

QImage render_figure(const Figure& figure, const ExportOptions& options);
/// The bytes of a file whose `format` is png, pdf or svg.
QByteArray encode_figure(const Figure& figure, const QString& format, const ExportOptions& options);

/// Throws InputError unless `path` ends in .png, .pdf or .svg, or is "-" (a PNG), and can be written.
void require_picture_path(const std::string& path);
void save_figure(const Figure& figure, const std::string& path, const ExportOptions& options = {});

}  // namespace gx::ui
