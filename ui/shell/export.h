#pragma once

#include <QSize>

#include <string>

#include "ui/drawing/figure.h"

namespace gx::ui {

struct ExportOptions {
  /// In the figure's pixels, which a PDF or SVG counts at 96 to the inch.
  QSize size{1200, 675};
  /// A PNG has this many pixels for each.
  double scale = 1;
  const Theme* theme = &light_theme();
  Viewpoint viewpoint;
};

/// Throws InputError unless `path` ends in .png, .pdf or .svg, or is "-" (a PNG), and can be written.
void require_picture_path(const std::string& path);
void save_figure(const Figure& figure, const std::string& path, const ExportOptions& options = {});

}  // namespace gx::ui
