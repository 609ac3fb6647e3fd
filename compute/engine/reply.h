// What the engine answers. request.h says which replies each request gets.
#pragma once

#include <variant>

#include "compute/core/machine.h"
#include "compute/core/result.h"
#include "compute/exercises/grade.h"

namespace gx {

/// An error as a value. It is a request's last reply, but for a BackendLost.
struct Failure {
  /// One for each exception of errors.h that a caller treats differently.
  enum class Kind : std::uint8_t {
    input,
    unsupported,
    too_long,
    device,
    device_lost,
    link_lost,
    agent_missing,
    stopped
  };

  Kind kind = Kind::input;
  std::string message;
  /// The parameter at fault, if one is.
  std::string parameter;
  /// What is wrong with a user's code that was refused.
  std::vector<Finding> findings;

  static Failure from(const std::exception& error);
  [[noreturn]] void raise() const;
  [[nodiscard]] bool is_the_devices() const { return kind >= Kind::device && kind != Kind::stopped; }
  [[nodiscard]] bool is_the_links() const { return is_a_loss() && kind != Kind::device_lost; }
  [[nodiscard]] bool is_a_loss() const { return is_the_devices() && kind != Kind::device; }
};

/// What is being done, such as "Checking naive on cpu".
struct Status {
  std::string text;
};

/// The settings have been read, and nothing has run yet.
struct Settled {
  Setup setup;
};

/// Why a kernel has no time at a point of a sweep, or with no point, at any.
struct Omission {
  /// "tuned on cpu"
  std::string kernel;
  /// "n=8 type=f32"
  std::string point;
  Failure cause;
  KernelChoice asked;
};

struct Progress {
  Index done = 0;
  Index total = 0;
  double seconds_left = 0;

  /// "12 of 40 points, about 30 s left"
  [[nodiscard]] std::string text() const;
};

/// What became of one point of a measurement.
struct Outcome {
  /// The same for the points that differ only in their kernel or device.
  std::size_t problem = 0;
  std::string title;
  /// Null if it was dropped.
  SharedRecord record;
  Omission omission;
};

/// One kernel on one case.
struct Checked {
  std::string kernel;
  /// Its place in the ladder.
  std::size_t rung = 0;
  Settings settings;
  /// The kernel says that this case is not for it, and so was not run.
  struct Declined {
    std::string reason;
    /// It would take the case on another device.
    bool for_the_device = false;
  };
  std::variant<Verdict, Declined, Failure> answer;
};

struct CeilingsFound {
  DeviceId device;
  Ceilings ceilings;
};

/// None of its devices will work until the program restarts.
struct BackendLost {
  Backend backend = Backend::other;
};

using Reply = std::variant<Status, Failure, BackendLost, Inventory, Settled, SharedResult, Omission, Progress,
                           Outcome, Checked, CeilingsFound, Printed, SharedProgramRun, Graded>;
using Listener = std::function<void(const Reply&)>;

/// Joins lambdas into one function for std::visit, which passes over whatever none of them takes.
template <class... Handlers>
struct Cases : Handlers... {  // NOLINT(misc-multiple-inheritance): that is how their calls are joined
  using Handlers::operator()...;
  void operator()(const auto& /*other*/) const {}
};
template <class... Handlers>
Cases(Handlers...) -> Cases<Handlers...>;

}  // namespace gx
