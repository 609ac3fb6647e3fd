#pragma once

#include "ui/labs/gemm/call_text.h"

namespace gx::ui {

/// A whole C++ program that makes the problem's call and prints C. Small matrices come with their values.
QString call_program(const gemm::GemmProblem& problem, Api api);

}  // namespace gx::ui
