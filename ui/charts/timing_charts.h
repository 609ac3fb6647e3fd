// The charts of measured records. A wrong result is marked on each, and gets no place of its own.
#pragma once

#include <string>
#include <vector>

#include "compute/core/result.h"
#include "ui/drawing/figure.h"

namespace gx::ui {

enum class Metric : std::uint8_t { time, throughput, speed_up };
enum class Scale : std::uint8_t { automatic, linear, log };

/// As the command line spells them, in their enums' order.
using ChoiceNames = std::array<const char*, 3>;
constexpr ChoiceNames metric_names{"time", "throughput", "speed-up"};
constexpr ChoiceNames scale_names{"auto", "linear", "log"};

struct SweepStyle {
  Metric metric = Metric::time;
  Scale x_scale = Scale::automatic;
  Scale y_scale = Scale::automatic;
  /// Adds the upload and the download to the time of every device but the CPU.
  bool with_transfers = false;
};

/// A bar for each record, or a marker where the axis has no zero, with its quartiles and its speed over the
/// library's. `baseline`, if it is among them, is named as such.
Figure kernel_chart(Records records, const SharedRecord& baseline = {});

/// A line against `x` for each kernel, device and value of whatever else varies. It says where a recording
/// lacks a point that was measured here, or that is among the values `asked` for.
Figure sweep_chart(const Records& records, const ParameterSpec& x, const SweepStyle& style,
                   const std::vector<Value>& asked = {});
/// A map over `x` and `y` for each of those, with its best cell marked.
Figure heat_map(const Records& records, const ParameterSpec& x, const ParameterSpec& y,
                const SweepStyle& style);

/// The records under their devices' ceilings, and what bounds `chosen`.
Figure roofline_chart(Records records, SharedRecord chosen);
/// The sentence above that chart.
QString what_bounds(const Record& record);

/// How each record's samples lie about their median.
Figure samples_chart(Records records, const SharedRecord& baseline = {});

/// The parameters that a sweep or a heat map is drawn against, x first.
using Axes = std::vector<const ParameterSpec*>;

constexpr const char* library_view = "versus-library";
/// Our speed over the library's, with its mean and its worst. Each problem is a row, or a cell if two of the
/// axes make a grid.
Figure library_chart(const Records& records, const Axes& axes, bool with_transfers = false);

/// One of those by its name: "kernels", "sweep", "heat-map", "versus-library", "roofline" or "samples".
inline Figure timing_chart(const std::string& name, Records records, const Axes& axes,
                           const SweepStyle& style, SharedRecord chosen = {},
                           const std::vector<Value>& asked = {}) {
  if (name == "sweep") return sweep_chart(records, *axes[0], style, asked);
  if (name == "heat-map") return heat_map(records, *axes[0], *axes[1], style);
  if (name == library_view) return library_chart(records, axes, style.with_transfers);
  if (name == "roofline") return roofline_chart(std::move(records), std::move(chosen));
  return name == "samples" ? samples_chart(std::move(records)) : kernel_chart(std::move(records));
}

}  // namespace gx::ui
