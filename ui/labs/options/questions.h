// What the views that time the pricing kernels have in common.
#pragma once

#include "compute/labs/options/options_problem.h"
#include "compute/labs/options/plans.h"
#include "ui/charts/contest.h"
#include "ui/drawing/figure.h"

namespace gx::ui {

/// Says what was timed: the user's options, or random ones in their place.
QString stand_in_note(const Result& result);

/// Of the calls in a variant's drift, as a share of the larger of spot and strike.
double largest_error(const Entrant& entrant);
/// "1.2e-7"
QString error_text(double error);

/// What `report` measures for these views.
Settings question_example();

}  // namespace gx::ui
