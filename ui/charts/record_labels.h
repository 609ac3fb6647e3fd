#pragma once

#include <string>
#include <vector>

#include "compute/core/result.h"
#include "ui/drawing/canvas.h"

namespace gx::ui {

/// A back end keeps its colour from chart to chart.
QColor device_colour(const Theme& theme, const DeviceInfo& device);
/// "cub on cuda:0, type=f32"
QString series_name(const Record& record, const std::vector<std::string>& parameters);
/// All that is known of a record's time, for a tooltip.
QString timing_details(const Record& record);
/// The devices and drivers, for a chart's foot.
QString devices_of(const std::vector<Record>& records);

/// A parameter's text in a record.
std::string parameter_of(const Record& record, const std::string& name);

}  // namespace gx::ui
