#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "app/cli/users_code.h"
#include "compute/core/errors.h"
#include "compute/io/settings.h"
#include "compute/labs/experiments.h"

namespace gx::app {
namespace {

struct Tally {
  int passed = 0;
  int wrong = 0;
  int crashed = 0;
  int skipped = 0;

  void add(const Tally& other) {
    passed += other.passed;
    wrong += other.wrong;
    crashed += other.crashed;
    skipped += other.skipped;
  }
  [[nodiscard]] std::string text() const {
    return fmt::format("{} passed, {} failed, {} skipped", passed, wrong + crashed, skipped);
  }
};

/// One kernel's part in a verification.
struct Line {
  std::string kernel;
  Tally tally;
  std::string skip_reason;
  /// The refusal that says most, in case it declines every case.
  Checked::Declined declined;

  /// Returns what went wrong, if anything did.
  std::string add(const Checked& checked) {
    kernel = checked.kernel;
    if (const auto* verdict = std::get_if<Verdict>(&checked.answer)) {
      ++(verdict->passed ? tally.passed : tally.wrong);
      return verdict->passed ? "" : verdict->summary();
    }
    if (const auto* failure = std::get_if<Failure>(&checked.answer)) {
      ++(failure->is_the_devices() ? tally.crashed : tally.skipped);
      if (failure->is_the_devices()) return failure->message;
      skip_reason = failure->message;
    } else if (!declined.for_the_device) {
      declined = std::get<Checked::Declined>(checked.answer);
    }
    return {};
  }
  [[nodiscard]] bool is_untried() const {
    return tally.passed + tally.wrong + tally.crashed + tally.skipped == 0;
  }
};

Tally verify_on(Engine& engine, const Verify& request, bool tells_readings) {
  std::map<std::size_t, Line> lines;
  const Listener take = listener_of(
      [&](const Settled& settled) {
        if (tells_readings) say_readings(settled.setup.parameters);
      },
      [&](const Checked& checked) {
        if (const std::string fault = lines[checked.rung].add(checked); !fault.empty())
          say(stdout,
              fmt::format("FAILED run {} {} --device {} --{} {}\n       {}", request.experiment,
                          to_text(checked.settings), request.device,
                          request.sources.empty() ? "kernel" : "source", shell_word(checked.kernel), fault));
      });
  engine.serve(request, take);

  Tally total;
  for (auto& [rung, line] : lines) {
    if (line.is_untried()) {
      // Our own cases must reach every kernel that the device can run.
      const bool excused = request.settings || !request.sources.empty() || line.declined.for_the_device;
      ++(excused ? line.tally.skipped : line.tally.wrong);
      line.skip_reason = (excused ? "it " : "no case tries it, since it ") + line.declined.reason;
    }
    fmt::print("{:<14} {:<9} {:<17} {}{}\n", request.experiment, request.device, line.kernel,
               line.tally.text(), line.skip_reason.empty() ? "" : " (" + line.skip_reason + ")");
    total.add(line.tally);
  }
  std::fflush(stdout);
  return total;
}

}  // namespace

ExitStatus verify_command(Engine& engine, const Arguments& arguments) {
  if (!arguments.experiment.empty()) find_experiment(all_experiments(), arguments.experiment);
  const std::vector<Program> sources = read_sources(arguments);
  if (!sources.empty() && arguments.experiment.empty())
    throw InputError("name the experiment that --source is for");
  const std::vector<DeviceInfo> devices =
      engine.ask<Inventory>(FindDevices{devices_for(engine, arguments, sources)}).devices;
  if (arguments.device == "all") {
    for (const MissingBackend& missing : engine.ask<Inventory>(FindDevices()).missing) {
      if (missing.backend != Backend::sim)
        fmt::print("{}{} was skipped: {}\n", missing.is_remote ? "Remote " : "", title_of(missing.backend),
                   missing.reason);
    }
  }

  std::optional<Settings> own_case;
  if (!arguments.settings.empty()) own_case = parse_settings(arguments.settings);
  Tally total;
  for (const Experiment& experiment : all_experiments()) {
    if (!arguments.experiment.empty() && experiment.name != arguments.experiment) continue;
    for (const DeviceInfo& device : devices)
      total.add(
          verify_on(engine, {experiment.name, own_case, device.id, sources}, &device == devices.data()));
  }
  fmt::print("{}\n", total.text());
  if (total.wrong > 0) return check_failed;
  if (total.passed == 0 && total.crashed == 0) throw DeviceError("no kernel ran, so nothing was verified");
  return total.crashed > 0 ? device_failed : done;
}

}  // namespace gx::app
