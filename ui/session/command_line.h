// The command that gives what the window shows, quoted for a shell.
#pragma once

#include "ui/charts/timing_charts.h"
#include "ui/session/session.h"

namespace gx::ui {

std::string run_command_for(const Run& run, const std::string& view);
/// `compared` are the paths of the recordings that are open.
std::string trace_command_for(const Program& program, const std::string& view);
std::string bench_command_for(const Measure& measurement, const std::string& view, const SweepStyle& style,
                              const std::vector<std::string>& compared);

/// The measurement behind the charts of the problem on show. The roofline speaks of the kernel that comes
/// last, so for it the chosen one goes there.
Measure measurement_on_show(const Session& session, bool chosen_last);

}  // namespace gx::ui
