#include "ui/shell/run_service.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/text.h"

namespace gx::ui {

SweepPoints Job::points() const {
  return sweep_points(*experiment, settings, parse_sweeps(*experiment, sweeps));
}

Remedy remedy_for(const std::exception& error) {
  if (dynamic_cast<const DeviceLost*>(&error) != nullptr) return Remedy::restart;
  return dynamic_cast<const TooLong*>(&error) != nullptr ? Remedy::run_anyway : Remedy::none;
}

std::string Progress::text() const {
  const std::string points = counted(static_cast<double>(total), "point");
  if (done == total) return points + " done";
  const bool in_minutes = seconds_left > 90;
  return fmt::format("{} of {}, about {} {} left", format_count(static_cast<double>(done)), points,
                     std::ceil(in_minutes ? seconds_left / 60 : std::max(1.0, seconds_left)),
                     in_minutes ? "min" : "s");
}

}  // namespace gx::ui
