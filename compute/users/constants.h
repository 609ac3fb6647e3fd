// The whole-number constants of a user's file, which can be set and swept like an experiment's parameters.
#pragma once

#include "compute/core/experiment.h"
#include "compute/programs/program.h"

namespace gx {

/// `#define TILE 16`, or `constexpr int tile = 16;` at the start of a line.
struct Constant {
  std::string name;
  Index value = 0;
  /// Of its digits in the text.
  std::size_t offset = 0;
  std::size_t length = 0;
};

/// One that is defined twice, as on both sides of an #if, is left out.
std::vector<Constant> constants_of(const std::string& text);
/// The experiment itself, or a lasting copy that also has a parameter for each constant whose name is free.
const Experiment& with_constants(const Experiment& experiment, const std::vector<Program>& sources);
/// With the values that the parameters give to its constants.
Program with_values(Program source, const Parameters& parameters);

}  // namespace gx
