#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "compute/core/errors.h"
#include "compute/experiments.h"
#include "compute/io/settings.h"

namespace gx::app {
namespace {

struct Tally {
  int passed = 0;
  int wrong = 0;
  int crashed = 0;
  int skipped = 0;
  std::string skip_reason;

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

void verify_case(Engine& engine, const Setup& setup, const Settings& settings, const Target& target,
                 Tally& tally) {
  const auto report = [&](const std::string& what) {
    say(stdout, fmt::format("FAILED run {} {} --device {} --kernel {}\n       {}", setup.experiment->name,
                            to_text(settings), target.device->info().id, target.kernel->info.name, what));
  };
  try {
    const Verdict verdict = engine.run(setup, target, {}).record.verdict;
    ++(verdict.passed ? tally.passed : tally.wrong);
    if (!verdict.passed) report(verdict.summary());
  } catch (const Unsupported& reason) {
    ++tally.skipped;
    tally.skip_reason = reason.what();
  } catch (const DeviceError& error) {
    ++tally.crashed;
    report(error.what());
  }
}

Tally verify_on(Engine& engine, const Experiment& experiment, const std::vector<Settings>& cases,
                Device& device, bool tells_readings) {
  std::map<std::string, Tally> tallies;
  for (const Settings& settings : cases) {
    const Setup setup = make_setup(experiment, settings);
    if (tells_readings) say_readings(setup.parameters);
    for (const Target& target : engine.targets(setup, device))
      verify_case(engine, setup, settings, target, tallies[target.kernel->info.name]);
  }

  Tally total;
  for (const KernelInfo& kernel : engine.machine().ladder(experiment.name, device)) {
    if (!tallies.contains(kernel.name)) continue;
    const Tally& tally = tallies.at(kernel.name);
    fmt::print("{:<14} {:<9} {:<17} {}{}\n", experiment.name, device.info().id, kernel.name, tally.text(),
               tally.skipped > 0 ? " (" + tally.skip_reason + ")" : "");
    total.add(tally);
  }
  std::fflush(stdout);
  return total;
}

}  // namespace

ExitStatus verify_command(Engine& engine, const Arguments& arguments) {
  if (!arguments.experiment.empty()) find_experiment(all_experiments(), arguments.experiment);
  const std::vector<Device*> devices = engine.machine().devices(arguments.device);
  if (arguments.device == "all") {
    for (const MissingBackend& missing : engine.machine().inventory().missing) {
      fmt::print("{} was skipped: {}\n", backend_title(missing.name), missing.reason);
    }
  }

  Tally total;
  for (const Experiment& experiment : all_experiments()) {
    if (!arguments.experiment.empty() && experiment.name != arguments.experiment) continue;
    const std::vector<Settings> cases = arguments.settings.empty()
                                            ? experiment.verification
                                            : std::vector{parse_settings(arguments.settings)};
    for (Device* device : devices)
      total.add(verify_on(engine, experiment, cases, *device,
                          !arguments.settings.empty() && device == devices.front()));
  }
  fmt::print("{}\n", total.text());
  if (total.wrong > 0) return check_failed;
  if (total.passed == 0 && total.crashed == 0) throw DeviceError("no kernel ran, so nothing was verified");
  return total.crashed > 0 ? device_failed : done;
}

}  // namespace gx::app
