// The engine's request and reply for a student's hand-in.
#pragma once

#include "compute/core/check.h"
#include "compute/core/identity.h"
#include "compute/programs/program.h"

namespace gx {

struct Grade {
  /// The text of the exercise's file.
  std::string exercise;
  /// With a focus, the answer is a SharedProgramRun that holds an Attempt.
  Program hand_in;
  /// For the answers. The goals and the findings always come from the simulator.
  DeviceId device = Backend::sim;
  /// Chooses the inputs, and the sizes that the exercise leaves open.
  std::int64_t seed = 1;
  /// What the simulator saw of the first size, if that has been run already. Another machine then needs none.
  std::optional<Simulation> counted;
};

struct Graded {
  struct Check {
    /// "n=1000", or a goal.
    std::string title;
    bool passed = false;
    /// Why it did not, or for a goal, what was counted.
    std::string remark;
    /// False if an earlier failure has kept it from being looked at.
    bool was_tried = true;

    [[nodiscard]] const char* sign() const { return passed ? "✓" : was_tried ? "✗" : "○"; }
  };

  std::vector<Check> checks;
  /// Of the first run that had any.
  std::vector<Finding> findings;

  /// Null if there is none.
  [[nodiscard]] const Check* first_failure() const {
    const auto found = std::ranges::find(checks, false, &Check::passed);
    return found == checks.end() ? nullptr : &*found;
  }
  /// The share of the checks that passed, from 0 to 100.
  [[nodiscard]] int score() const {
    return checks.empty() ? 0
                          : static_cast<int>(100 * std::ranges::count(checks, true, &Check::passed) /
                                             std::ssize(checks));
  }
};

/// What the window shows of a hand-in. Its run is the first that failed, or else the first.
struct Attempt {
  std::string title;
  std::string statement;
  std::vector<std::string> hints;
  Graded graded;
  std::string sizes;
  /// The first output, and its place among the arrays.
  std::string output_name;
  Array output;
  std::size_t slot = 0;
  Verdict verdict;
};

}  // namespace gx
