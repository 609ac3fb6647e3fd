// Where a command's files go. These are checked before the run, so that a mistyped path wastes no work.
#pragma once

#include <cstdio>

#include "app/cli/commands.h"
#include "ui/charts/timing_charts.h"
#include "ui/files/export.h"

namespace gx::app {

/// Throws InputError for a bad --plot, --plot-size, --plot-scale or --plot-font-size.
ui::ExportOptions plot_options(const Arguments& arguments);
ui::SweepStyle sweep_style(const Arguments& arguments);
/// Throws InputError unless `view` is a timing chart that these axes can give. `option` is what adds an axis.
void require_chart(const std::string& view, const ui::Axes& axes, const std::string& option);
/// Throws InputError if the versus-library view would be empty.
void require_ratios(const Records& records, const ui::Axes& axes);
void save_plot(const ui::Figure& figure, const std::string& path, const ui::ExportOptions& options);

class Destinations {
 public:
  /// Those of the options, and `outputs`. Throws InputError if one cannot be written, or is by any path the
  /// same file as another.
  explicit Destinations(const Arguments& arguments, std::vector<std::string> outputs = {});

  /// Throws InputError if one of them is among these.
  void protect(const std::vector<std::string>& inputs) const;
  /// Where text for people goes: standard output, unless a result goes there.
  [[nodiscard]] std::FILE* summary() const { return summary_; }
  /// If `write` fails, this says why and returns, so that the other outputs are still written.
  void attempt(const std::function<void()>& write);
  [[nodiscard]] bool all_written() const { return all_written_; }
  /// The command's status, given that of its work. A wrong result or a failed device outranks a lost output.
  [[nodiscard]] ExitStatus status(ExitStatus work) const;

 private:
  /// The paths, by what identifies their files.
  std::map<std::string, std::string> taken_;
  std::FILE* summary_ = stdout;
  bool all_written_ = true;
  /// While it fetched what was to be written.
  bool has_lost_link_ = false;
};

}  // namespace gx::app
