#include "ui/shell/command_line.h"

#include <fmt/format.h>

#include "compute/io/settings.h"

namespace gx::ui {
namespace {

std::string option(const char* name, const std::string& value) {
  return value.empty() ? "" : fmt::format(" --{} {}", name, shell_word(value));
}

std::string command_for(const char* command, const Job& job, const std::string& options,
                        const std::string& view) {
  const std::string& name = job.experiment->name;
  return fmt::format("gpu-explorer {} {}{}{} --device {}{} --view {} --plot {}-{}.png", command, name,
                     job.settings.empty() ? "" : " ", to_text(job.settings), fmt::join(job.devices, ","),
                     options, view, name, view);
}

}  // namespace

std::string run_command_for(const Job& job, const std::string& view) {
  return command_for("run", job, option("kernel", job.kernel), view);
}

std::string bench_command_for(const Job& job, const std::string& view, const SweepStyle& style,
                              const std::vector<std::string>& compared) {
  const auto unless_first = [](const ChoiceNames& names, auto choice) {
    return choice == decltype(choice){} ? std::string() : names.at(static_cast<std::size_t>(choice));
  };
  std::string options = option("kernel", fmt::to_string(fmt::join(job.kernels, ",")));
  for (const std::string& sweep : job.sweeps) options += option("sweep", sweep);
  if (job.cache == Cache::hot) options += option("cache", "hot");
  for (const std::string& path : compared) options += option("compare", path);
  options += option("metric", unless_first(metric_names, style.metric)) +
             option("x-scale", unless_first(scale_names, style.x_scale)) +
             option("y-scale", unless_first(scale_names, style.y_scale)) +
             (style.with_transfers ? " --with-transfers" : "");
  return command_for("bench", job, options, view);
}

}  // namespace gx::ui
