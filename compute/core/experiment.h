#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "compute/core/parameters.h"
#include "compute/core/problem.h"

namespace gx {

struct Contract;

struct Preset {
  std::string label;
  Settings settings;
  /// The view and the kernel that it is meant to be seen with, if any.
  std::string view;
  std::string kernel;
};

/// What `report` measures.
struct ReportSizes {
  Settings quick;
  Settings cpu;
  /// Large enough to keep a data-centre card busy.
  Settings gpu;
  /// The parameter that sets the size, and a sweep of it that ends at "{}", its value in those settings.
  std::string size;
  std::string sweep;
  /// Further problems for such a card, where the kernels differ or rank otherwise.
  std::vector<Settings> further;
};

struct Experiment {
  std::string name;
  std::string label;
  /// The heading that it stands under in the window.
  std::string lab;
  std::string summary;
  std::vector<ParameterSpec> parameters;
  /// The window opens on the first.
  std::vector<Preset> presets;
  /// May set parameters that follow from others, and throws InputError if they contradict.
  std::function<std::shared_ptr<const Problem>(Parameters&)> make_problem;
  /// The awkward cases that `verify` runs.
  std::vector<Settings> verification;
  ReportSizes report;
  /// The file that solves it in plain sequential code, to be read beside a kernel.
  std::string reference_source;
  /// Null unless users can write kernels for it.
  const Contract* contract = nullptr;
};

template <class ProblemType>
std::shared_ptr<const Problem> make_problem(Parameters& parameters) {
  return std::make_shared<const ProblemType>(parameters);
}

/// An experiment with its parameters settled: everything about a run but where it runs.
struct Setup {
  const Experiment* experiment = nullptr;
  Parameters parameters;
  std::shared_ptr<const Problem> problem;
  /// The parameters as they were before the problem settled them.
  Parameters asked;

  [[nodiscard]] std::string key() const { return experiment->name + " " + parameters.key(); }
};

}  // namespace gx
