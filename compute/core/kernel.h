#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compute/core/buffers.h"
#include "compute/core/device.h"
#include "compute/core/problem.h"
#include "compute/core/steps.h"
#include "compute/core/timeline.h"

namespace gx {

struct Program;

/// A kernel that is compiled, has its scratch, and is bound to its buffers.
struct Launch {
  /// Queues everything that one call needs. This, and only this, is timed.
  std::function<void(Steps&)> run;
  /// The most roundings that a term of a float sum passes through. It sets the tolerance.
  Index sum_depth = 0;
  /// Untimed work on the device round a checked run, such as a simulated channel and a count of errors.
  std::function<void(Steps&)> before;
  std::function<void(Steps&)> after;
  /// What the latest call did and when, if it keeps a record.
  std::function<Timeline()> timeline;
  /// It brings host threads of its own, which ours would get in the way of.
  bool has_own_threads = false;
};

struct KernelInfo {
  std::string experiment;
  std::string name;
  /// What it does differently, in a sentence.
  std::string idea;
  /// The vendor's routine, which `library` stands for.
  bool is_library = false;
  /// It records its steps, so a small run carries a trace.
  bool traces = false;
  /// Why it cannot solve a problem, or nothing if it can. Unset, it solves all of its experiment's.
  std::function<std::string(const Problem&)> limit;
  /// The same for a device.
  std::function<std::string(const DeviceInfo&)> needs;
  /// The file that holds the heart of it, if that is not the one that registers it.
  std::string main_source;
  /// That file is all of it, and includes no header of ours.
  bool is_textbook = false;
  /// The error that it adds on purpose, in the experiment's own measure. The check allows it.
  double approximation = 0;
  /// The build fills in these three.
  Backend backend = Backend::other;
  std::string source_path;
  std::size_t source_hash = 0;
  /// Null unless a user wrote it.
  std::shared_ptr<const Program> users_source;

  [[nodiscard]] KernelId id() const { return {experiment, backend, name, source_hash}; }
  [[nodiscard]] std::string lack(const DeviceInfo& device) const {
    return needs ? needs(device) : std::string();
  }
  [[nodiscard]] std::string refusal(const Problem& problem, const DeviceInfo& device) const {
    const std::string reason = limit ? limit(problem) : std::string();
    return reason.empty() ? lack(device) : reason;
  }
};

struct Kernel {
  KernelInfo info;
  /// Throws Unsupported, with the reason, if the device turns out to lack what this kernel needs.
  std::function<Launch(Device&, const Problem&, Buffers&)> prepare;
};

/// Within a back end and an experiment, in ladder order: our fastest comes last.
using Kernels = std::vector<Kernel>;

template <class DeviceType, class ProblemType>
Kernel make_kernel(Launch (*prepare)(DeviceType&, const ProblemType&, Buffers&), KernelInfo info) {
  return {std::move(info), [prepare](Device& device, const Problem& problem, Buffers& buffers) {
            return prepare(dynamic_cast<DeviceType&>(device), dynamic_cast<const ProblemType&>(problem),
                           buffers);
          }};
}

}  // namespace gx
