// A colour and a marker's shape say which kernel. Dashes and the marker's fill say on which device.
#pragma once

#include "compute/core/result.h"
#include "ui/drawing/plot.h"

namespace gx::ui {

/// The same on every device and in every chart. Libraries are grey, and a user's kernel has a star.
Series kernel_style(const Theme& theme, const Record& record);
/// Of one of ours, by its name.
Series kernel_style(const Theme& theme, const std::string& experiment, const std::string& kernel);

/// Hands out the styles of one chart, so that its series differ in more than their colours.
class ChartStyles {
 public:
  explicit ChartStyles(const Theme& theme) : theme_(theme) {}

  /// `place` is what sets a series apart besides its kernel: its device, and any settings. Each place has
  /// its own dashes and fill.
  Series of(const Record& record, const QString& place);
  /// For a series whose name begins with its kernel's.
  Series named(const Record& record, const QString& name);

 private:
  const Theme& theme_;
  std::map<QString, int> places_;
  /// Those that each place has so far.
  std::set<std::pair<QString, int>> shapes_;
  int next_place_ = 0;
};

}  // namespace gx::ui
