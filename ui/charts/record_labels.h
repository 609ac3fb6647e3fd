#pragma once

#include <string>
#include <vector>

#include "compute/core/result.h"
#include "ui/charts/traits.h"
#include "ui/drawing/plot.h"

namespace gx::ui {

/// A tick of an axis of times.
QString time_tick(double milliseconds);
/// The upright axis of a chart that draws its own rows, with `margin` pixels for their names.
PlotAxis row_axis(int margin);

/// "cuda:0", or for a recording "NVIDIA H200 (CUDA), recorded"
QString device_label(const Record& record);
/// "type=f32, n=100"
QString parameter_label(const Record& record, const std::vector<std::string>& parameters);
/// "cub on cuda:0, type=f32"
QString series_name(const Record& record, const std::vector<std::string>& parameters);

/// The upload and the download. The CPU has none, since it works on the host's memory where that lies.
inline double transfers_ms(const Record& record) {
  return record.device.backend() == Backend::cpu ? 0 : record.timing.upload_ms + record.timing.download_ms;
}

/// "nvbench" for a record from that tool's file. Nothing for one of ours.
std::string tool_of(const Record& record);
/// Whether any has the samples to tell how its time varies.
bool has_spread(const Records& records);

/// All that is known of a record's time, for a tooltip.
QString timing_details(const Record& record);
/// "Median time without transfers, cold cache."
QString method_of(const Records& records, bool with_transfers = false);
/// The devices and drivers, for a chart's foot.
QString devices_of(const Records& records);

/// Whether it is of a user's own kernel.
inline bool is_users(const Record& record) {
  return std::ranges::count(record.other_cells, source_hash_column, &NamedTexts::value_type::first) > 0;
}

}  // namespace gx::ui
