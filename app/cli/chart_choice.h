// Which timing chart --view and the other plot options ask for, in `bench` and `plot` alike.
#pragma once

#include "app/cli/commands.h"
#include "ui/charts/timing_charts.h"

namespace gx::app {

/// The parameters that a sweep or a heat map is drawn against, x first.
using Axes = std::vector<const ParameterSpec*>;

/// Throws InputError unless `view` is a timing chart that these axes can give. `option` is what adds an axis.
void require_chart(const std::string& view, const Axes& axes, const std::string& option);
/// A roofline says what bounds `chosen`.
ui::Figure timing_chart(Records records, const Axes& axes, const std::string& view,
                        const Arguments& arguments, SharedRecord chosen = {});

}  // namespace gx::app
