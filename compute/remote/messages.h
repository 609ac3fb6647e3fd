// What crosses the link. Orders go to the agent, and answers come back under their order's number.
#pragma once

#include "compute/core/version.h"
#include "compute/engine/reply.h"
#include "compute/engine/request.h"

namespace gx::remote {

/// Both ends must have the same. Raise its last number when a message, or anything in one, changes.
inline std::string agent_version() {
  return "gpu-explorer-agent " + std::string(program_version) + " link 1";
}
/// A login may print anything, so the lines that are meant for us start with this.
constexpr std::string_view line_mark = "gpu-explorer-link:";

using FarRequest = std::variant<FindDevices, Run, Measure, Verify, FindCeilings, Grade>;

/// The file that a setting names.
struct SentFile {
  std::string setting;
  /// "@" or "file:"
  std::string mark;
  /// Nothing if they are the ones that this setting had last.
  std::optional<std::string> bytes;
};

/// Makes a task, and takes its first step. Each step ends with a Stepped.
struct Start {
  FarRequest request;
  std::vector<SentFile> files;
};
struct Step {};
/// Stops a task, and forgets it.
struct Abandon {};

using Interval = std::pair<Index, Index>;

/// Some of an array that the agent has kept. Answered by Fetched.
struct Fetch {
  Index array = 0;
  /// Each is the distance from the start of the one before, and a count. Those repeat, and so compress well.
  std::vector<Interval> parts;
  /// Each is a begin and an end.
  std::vector<Interval> extents;
};
struct Release {
  Index array = 0;
};

struct Order {
  Index number = 0;
  std::variant<Start, Step, Abandon, Fetch, Release> body;
};

/// In place of a Setup, which each end makes for itself: the texts of the parameters that are not data, as
/// the device had them.
struct Asked {
  Settings texts;
};

/// It has no setup and no variants, and its kernels' limits have become their answers for this one problem.
struct SentResult {
  Result result;
  Asked asked;
  std::vector<std::string> limits;
  std::vector<std::string> lacks;
};
struct SentVariant {
  Variation variation;
  std::optional<SentResult> result;
  std::string refusal;
};
/// What is new of a run's result, which grows as its variants come in.
struct Ran {
  std::optional<SentResult> main;
  std::vector<SentVariant> variants;
  bool complete = true;
};

struct Stepped {
  bool more = false;
};

struct Fetched {
  /// The parts, one after another.
  std::string bytes;
  std::vector<Extent> extents;
};

struct Answer {
  Index number = 0;
  std::variant<Status, Failure, Inventory, Omission, Progress, Outcome, Checked, CeilingsFound, Graded, Asked,
               Ran, Stepped, Fetched>
      body;
};

/// Null for a request that has none.
inline Settings* settings_in(FarRequest& request) {
  if (auto* run = std::get_if<Run>(&request)) return &run->settings;
  if (auto* measure = std::get_if<Measure>(&request)) return &measure->settings;
  auto* verify = std::get_if<Verify>(&request);
  return verify != nullptr && verify->settings ? &*verify->settings : nullptr;
}

}  // namespace gx::remote
