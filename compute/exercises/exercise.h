// An exercise, as a teacher's text file gives it. docs/exercises.md has the format.
#pragma once

#include <functional>
#include <optional>

#include "compute/core/simulation.h"
#include "compute/exercises/formula.h"

namespace gx {

struct Exercise {
  /// Of solve().
  struct Argument {
    enum class Role : std::uint8_t { size, input, output, both };

    Role role = Role::size;
    ElementType type = ElementType::i32;
    std::string name;
    /// This and the two bounds of an input's values are formulas.
    std::vector<std::string> shape;
    std::string lowest;
    std::string highest;
    /// The values never fall, and run from one bound to the other.
    bool is_rising = false;
  };

  struct Goal {
    /// As the file has it, up to its advice.
    std::string text;
    Index (*count)(const Simulation&) = nullptr;
    bool is_at_least = false;
    std::string bound;
    std::string advice;
    /// With no count, the bound is a percentage of the library's speed on this: an experiment and its
    /// settings.
    std::vector<std::string> race;
  };

  /// By name, the least and the most that each size may be.
  using Case = std::map<std::string, std::pair<Index, Index>>;

  std::string title;
  std::string statement;
  std::vector<Argument> arguments;
  /// The goals are counted on the first.
  std::vector<Case> cases;
  std::vector<Goal> goals;
  std::vector<std::string> hints;
  /// A float may be off by this share of its size, or of 1 if that is more.
  double tolerance = 1e-5;
  std::string reference;
  std::string starter;
};

/// Throws InputError with the line.
Exercise parse_exercise(const std::string& text);

/// Its starter, under its title, statement and goals as a comment.
std::string starter_of(const Exercise& exercise);

/// The paths of those that come with the program, in their order, each with its name.
std::vector<std::pair<std::string, std::string>> shipped_exercises();
/// Of one of those by its name, or of a file by its path. Nothing if it is neither. Throws InputError.
std::optional<std::string> exercise_text(const std::string& name_or_path);

}  // namespace gx
