#pragma once

#include "compute/exercises/exercise.h"
#include "compute/exercises/grade.h"

namespace gx::app {

/// For the student, as HTML that needs no other file: each check, the code with its findings, and the hints.
std::string feedback_page(const Exercise& exercise, const Program& hand_in, const Graded& graded);

}  // namespace gx::app
