// What can be asked of the engine. A request is names, numbers and text, so it can cross a thread or a pipe.
#pragma once

#include <variant>

#include "compute/core/kernel_choice.h"
#include "compute/core/result.h"
#include "compute/exercises/grade.h"

namespace gx {

/// Answered by an Inventory.
struct FindDevices {
  /// Unset, the inventory is whole. Otherwise it holds only these devices, as `--device` names them, and no
  /// other back end is loaded.
  std::optional<std::string> only;
};

/// One checked run. Answered by Settled, and then by a result, or by several as a view's variants come in.
struct Run {
  std::string experiment;
  Settings settings;
  DeviceId device;
  KernelChoice kernel;
  /// Set if a view is to draw the result.
  std::optional<Extras> extras;
  /// The simplest kernel that records its steps is used, unless another that does is named.
  bool wants_trace = false;
  /// The usual kernel stands in for one that refuses the problem.
  bool takes_stand_in = false;
  /// Unless set, a run that would take minutes fails as too long.
  bool patient = false;
  /// Users' kernels, which join the ladder under their titles. The settings may name their constants.
  std::vector<Program> sources;
  /// On the simulator, asks for a Replay of that block.
  std::optional<Focus> focus;
  /// The focus goes to the first error, if there is one.
  bool follows_errors = true;
  /// For the view that shows two kernels. Unset, it is the nearest rung below.
  std::string rival;
};

/// Times each kernel on each device, at each point of the sweeps. Answered by Settled, an Omission for each
/// kernel that is left out altogether, and then by Progress and an Outcome in turn.
struct Measure {
  std::string experiment;
  Settings settings;
  std::vector<DeviceId> devices;
  std::vector<KernelChoice> kernels{KernelChoice::Role::all};
  /// Such as "n=2^10..2^20:x2".
  std::vector<std::string> sweeps;
  Cache cache = Cache::cold;
  /// A sweep drops a kernel where its smaller points suggest that one run would take longer than this.
  double time_limit_ms = 2000;
  /// It fails if one of the kernels can run nowhere. Otherwise it fails only if none can.
  bool needs_every_kernel = false;
  bool patient = false;
  /// As for a Run.
  std::vector<Program> sources;
  /// Another machine measures the rest, so it is no failure if nothing can run here.
  bool is_half = false;
};

/// Runs every kernel of the device on awkward cases. Answered by a Checked for each pair of them.
struct Verify {
  std::string experiment;
  /// A case that replaces the experiment's own. It is answered by Settled too.
  std::optional<Settings> settings;
  DeviceId device;
  /// If there are any, only these users' kernels run. They get each awkward size, with `settings` for the
  /// rest.
  std::vector<Program> sources;
};

/// Answered by CeilingsFound. Each ceiling is measured only once.
struct FindCeilings {
  DeviceId device;
};

/// Adds another machine's devices, in place of any earlier one's. What its login prints comes as Printed.
struct Connect {
  /// What runs a command there, such as "ssh gpu1". With none, it only disconnects.
  std::string prefix;
  /// The user has agreed to have the agent copied there, if that is needed.
  bool copies_agent = false;
  /// A program that asks the user for a password, where there is no terminal.
  std::string asker;
};

/// A Program is run on the simulator. It is answered by Printed as it prints, and then by a SharedProgramRun.
/// A Grade is answered by Graded.
using Request = std::variant<FindDevices, Run, Measure, Verify, FindCeilings, Program, Grade, Connect>;

}  // namespace gx
