// A user's whole CUDA program, with its main(), and what came of running it on the simulator.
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
};

/// The file, with the headers in or below its folder that it includes. Throws InputError.
Program read_program(const std::string& path);

/// Why this system cannot confine a program, or nothing if it can.
std::string lack_of_confinement();

/// Some of what a running program writes.
struct Printed {
  std::string text;
  bool to_error = false;
};

struct ProgramRun {
  std::string name;
  /// Empty unless it does not compile.
  std::string compiler_messages;
  std::string output;
  std::string error_output;
  /// Nothing unless it came to its own end.
  std::optional<int> exit_code;
  Simulation simulation;

  /// It does not compile, or needs what the simulator lacks.
  [[nodiscard]] bool is_refused() const;
};
using SharedProgramRun = std::shared_ptr<const ProgramRun>;

/// Whatever the program does wrong is a finding. Throws Stopped, or DeviceError if the simulator cannot
/// start.
ProgramRun run_program(const Program& program, const Onlooker& onlooker,
                       const std::function<void(const Printed&)>& print);

}  // namespace gx
