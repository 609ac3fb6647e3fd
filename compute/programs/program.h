// A user's code: a whole CUDA program with its main(), or a kernel with its solve().
#pragma once

#include <memory>

#include "compute/core/simulation.h"

namespace gx {

struct Program {
  /// The one of `files` that is compiled.
  std::string name;
  /// By their paths from its folder.
  std::map<std::string, std::string> files;
  std::vector<std::string> arguments;
  double time_limit_s = 60;
  /// Whether it gets our standard input.
  bool reads_input = false;
  /// The user has agreed to run it where the system cannot confine it.
  bool unconfined = false;
  /// Asks for a Replay.
  std::optional<Focus> focus;
  /// The focus goes to the first error, if there is one. That takes a second run, which prints nothing.
  bool follows_errors = false;
  /// A kernel's name, if that is not its file's.
  std::string label;

  [[nodiscard]] const std::string& title() const { return label.empty() ? name : label; }
  [[nodiscard]] const std::string& text() const { return files.at(name); }
  /// It is wherever that can be done, whatever the user has agreed to.
  [[nodiscard]] bool is_confined() const;
  bool operator==(const Program&) const = default;
};

/// The file, with the headers in or below its folder that it includes. Throws InputError.
Program read_program(const std::string& path);

/// Why this system cannot confine a program, or nothing if it can.
std::string lack_of_confinement();

/// Throws DeviceError unless it can be confined, or need not be.
void require_confinement(const Program& program);

/// Some of what a running program writes.
struct Printed {
  std::string text;
  bool to_error = false;
};

struct Attempt;

struct ProgramRun {
  std::string name;
  /// Empty unless it does not compile.
  std::string compiler_messages;
  std::string output;
  std::string error_output;
  /// Nothing unless it came to its own end.
  std::optional<int> exit_code;
  Simulation simulation;
  /// Set if it is the hand-in for an exercise.
  std::shared_ptr<const Attempt> attempt;

  /// It does not compile, or needs what the simulator lacks.
  [[nodiscard]] bool is_refused() const;
};
using SharedProgramRun = std::shared_ptr<const ProgramRun>;

/// Whatever the program does wrong is a finding. Throws Stopped, or DeviceError if the simulator cannot
/// start.
ProgramRun run_program(const Program& program, const Onlooker& onlooker,
                       const std::function<void(const Printed&)>& print);

}  // namespace gx
