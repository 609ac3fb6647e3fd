#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compute/core/device.h"
#include "compute/core/envelope.h"
#include "compute/core/experiment.h"
#include "compute/core/kernel.h"
#include "compute/core/timing.h"

namespace gx {

NamedTexts parameter_texts(const Setup& setup);

/// Tells the versions of a user's kernel apart, among a record's other cells.
constexpr const char* source_hash_column = "source_hash";

/// A run without its arrays: a bar of a chart, or a row of a timing CSV.
struct Record {
  std::string experiment;
  std::string title;
  NamedTexts parameters;
  /// The parameters that its sweep went through, if it is part of one.
  std::vector<std::string> swept;
  NamedTexts scalar_outputs;
  DeviceInfo device;
  KernelInfo kernel;
  /// The kernel's place in its ladder.
  int rung = 0;
  /// Of one of our kernels, once it has been measured. The function with most registers comes first.
  std::vector<Footprint> footprints;
  Verdict verdict;
  Timing timing;
  Cost cost;
  Index scratch_bytes = 0;
  /// What a plain copy reaches on this device, in bytes per second, once that has been measured.
  std::optional<double> copy_bandwidth;
  /// The same for arithmetic in the problem's type, in flops per second.
  std::optional<double> peak_flops;
  std::chrono::system_clock::time_point time;
  /// Of the program that made it.
  std::string version;
  /// The file that it was read from, or nothing if it was measured here.
  std::string recording;
  /// That file's columns that are not ours.
  NamedTexts other_cells;

  /// Equal for the runs of one problem, wherever they were made.
  [[nodiscard]] std::string problem_key() const;
  /// Nothing if it is unset.
  [[nodiscard]] std::string parameter(std::string_view name) const;
  /// The bytes, flops or items that its headline rate counts, and that rate's unit.
  [[nodiscard]] std::pair<double, std::string> headline_work() const;
  /// Nothing for a wrong result, or where the problem has none of `amount`.
  [[nodiscard]] std::optional<double> per_second(double amount) const;
  /// "2.9 TB/s", "51 TFLOP/s", or nothing.
  [[nodiscard]] std::string headline_rate() const;
  /// Nothing where the copy is unknown, or bytes are not what limits the problem.
  [[nodiscard]] std::optional<double> share_of_copy() const;
  /// "12.4 µs ±1%"
  [[nodiscard]] std::string time_text() const;
  /// "noisy", "throttled", both or nothing.
  [[nodiscard]] std::string doubts() const;
};

using SharedRecord = std::shared_ptr<const Record>;
using Records = std::vector<SharedRecord>;

/// The most that a device was seen to do, by name: "copy", "upload" and "download" in bytes per second, and a
/// number type's name in flops per second.
using Ceilings = std::map<std::string, double>;

/// What rounding did to an output whose bits depend on the order of the kernel's operations.
struct Drift {
  Array errors;
  Envelope envelope;
  /// How many elements came out with other bits in a second run.
  Index changed_in_rerun = 0;

  [[nodiscard]] double largest() const {
    const Extent extent = envelope.extent(0, errors.size());
    return extent.empty() ? 0 : std::max(-extent.low, extent.high);
  }
};

struct Result;

/// Changes to a run's settings, in which an empty value removes one, and a kernel if not the default.
struct Variation {
  Settings changes;
  std::string kernel;
};

/// What a view needs beyond one run. It costs further runs, so only the open view's is made.
struct Extras {
  bool drift = false;
  /// Changes to the settings, each run by the default kernel. An empty value removes a setting.
  std::vector<Settings> variants;
  /// Whether the variants are measured, or only run.
  bool measured = false;
  /// Names a plan of compute/labs/plans.cpp, which chooses further variants from those so far. The result is
  /// shown as they come in, and they keep no arrays.
  std::string plan;
  /// One more run, by the kernel that the request names as its rival.
  bool rival = false;

  bool operator==(const Extras&) const = default;
};

using SharedResult = std::shared_ptr<const Result>;

/// A variant's result, or why it has none.
struct Variant {
  Variation variation;
  SharedResult result;
  std::string refusal;
};

struct Result {
  Record record;
  Setup setup;
  /// The inputs as uploaded, and the outputs as the device wrote them.
  Arrays arrays;
  /// One for each array, filled in where the problem asked for an overview.
  std::vector<Envelope> envelopes;
  Trace trace;
  /// Set on a simulated device, whose record has no times.
  std::optional<Simulation> simulation;
  /// What a user's kernel printed.
  std::string printed;
  /// Of the checked run, or in a measurement, of the median one.
  Timeline timeline;
  /// The experiment's kernels on this back end, for a view to choose its variants from.
  std::vector<KernelInfo> ladder;
  /// What was asked for, and what came of it.
  Extras extras;
  std::optional<Drift> drift;
  std::vector<Variant> variants;
  /// False while its plan has more variants to come.
  bool complete = true;

  template <class ProblemType>
  [[nodiscard]] const ProblemType& problem() const {
    return dynamic_cast<const ProblemType&>(*setup.problem);
  }
  [[nodiscard]] std::vector<Output> outputs() const { return setup.problem->outputs(arrays); }
};

}  // namespace gx
