// Our speed over the library's, problem by problem: the numbers behind that chart.
#pragma once

#include "ui/charts/timing_charts.h"

namespace gx::ui {

struct Ratio {
  /// The fastest of ours, unless one was wrong. Either may be null.
  SharedRecord ours;
  SharedRecord library;
  /// NaN unless both are there, and right.
  double value = NAN;

  [[nodiscard]] const SharedRecord& either() const { return ours ? ours : library; }
  /// "1.25×", or why there is no value.
  [[nodiscard]] QString text() const;
};

/// The problems of one device, with one value of whatever else varies.
struct RatioGroup {
  QString name;
  /// By the problem's name.
  std::map<QString, Ratio> ratios;

  /// Geometric, so that half the speed cancels twice the speed. NaN if no problem has a ratio.
  [[nodiscard]] double mean() const;
  /// "mean 1.25×, worst 0.85× at 256×256×256"
  [[nodiscard]] QString summary() const;
};

struct LibraryRatios {
  /// A later record of a kernel replaces an earlier one. A user's kernel gets a group of its own.
  LibraryRatios(const Records& records, const Axes& axes, bool with_transfers = false);

  /// The axes that name a problem: the numbers, or if there are none, the choices.
  std::vector<ParameterSpec> sides;
  /// In the order of their first records.
  std::vector<QString> problems;
  /// Only those in which both the library and a kernel of ours ran some problem.
  std::vector<RatioGroup> groups;

 private:
  /// By the problem's name and the kernel's.
  using Runs = std::map<std::pair<QString, std::string>, SharedRecord>;

  void add_group(const std::vector<std::string>& traits, const std::string& users_kernel, const Runs& runs,
                 bool with_transfers);
};

/// "1.25×"
QString ratio_text(double ratio);

/// Whether several numbers were swept in step, and not in all their combinations.
bool is_list(const Records& records);

}  // namespace gx::ui
