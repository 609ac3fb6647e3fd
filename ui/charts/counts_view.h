// What the simulator saw, as figures.
#pragma once

#include "ui/drawing/figure.h"

namespace gx::ui {

/// Each kernel's lines, with their counts and findings.
View counts_view();

/// The same picture for a whole program.
Figure counts_figure(const std::string& program, const Simulation& simulation);
/// The totals of several simulated runs of one problem.
Figure ladder_counts_figure(const std::vector<SharedResult>& results);

/// For whatever would measure, while the simulator is chosen.
inline QString no_times_reason() { return "The simulator has no times. Choose another device to measure."; }

}  // namespace gx::ui
