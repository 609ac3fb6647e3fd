// The command that gives what the window shows, quoted for a shell.
#pragma once

#include "ui/charts/timing_charts.h"
#include "ui/shell/run_service.h"

namespace gx::ui {

std::string run_command_for(const Job& job, const std::string& view);
/// `compared` are the paths of the recordings that are open.
std::string bench_command_for(const Job& job, const std::string& view, const SweepStyle& style,
                              const std::vector<std::string>& compared);

}  // namespace gx::ui
