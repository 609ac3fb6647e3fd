// The command that gives what the window shows, quoted for a shell.
#pragma once

#include "compute/engine/request.h"
#include "ui/charts/timing_charts.h"

namespace gx::ui {

std::string run_command_for(const Run& run, const std::string& view);
/// `compared` are the paths of the recordings that are open.
std::string bench_command_for(const Measure& measurement, const std::string& view, const SweepStyle& style,
                              const std::vector<std::string>& compared);

}  // namespace gx::ui
