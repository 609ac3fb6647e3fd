// What the views that time the pricing kernels have in common.
#pragma once

#include "compute/black_scholes/options_problem.h"
#include "ui/charts/contest.h"
#include "ui/drawing/figure.h"

namespace gx::ui {

/// A few options would time only the launch, so random ones stand in for them.
Variation timed_variation(const Result& result, Settings changes, const std::string& kernel = {});
/// Says so, if they do.
QString stand_in_note(const Result& result);

/// Of the calls in a variant's drift, as a share of the larger of spot and strike.
double largest_error(const Entrant& entrant);
/// "1.2e-7"
QString error_text(double error);

/// What `report` measures for these views.
Settings question_example();

}  // namespace gx::ui
