#pragma once

#include "compute/remote/link.h"

namespace gx::remote {

/// By setting, the stamp of the file that the agent has for it.
using SentFiles = std::map<std::string, std::string>;

/// A request that the agent serves. Its replies come out as an engine's own would.
class FarTask {
 public:
  /// Reads the user's files, and throws InputError as an engine would.
  FarTask(const std::shared_ptr<Link>& link, FarRequest request, SentFiles& sent);
  FarTask(const FarTask&) = delete;
  FarTask& operator=(const FarTask&) = delete;
  ~FarTask() { inbox_.send(Abandon()); }

  /// As Engine::step, but it throws Stopped or LinkLost.
  bool step(const Listener& hear, const std::stop_token& stop);

 private:
  std::vector<SentFile> gather_files(SentFiles& sent);
  [[nodiscard]] Setup setup_of(const Settings& settings, const Asked& asked) const;
  [[nodiscard]] Result result_of(SentResult sent, const Settings& settings) const;
  SharedResult grow(Ran ran);

  std::shared_ptr<Link> link_;
  Link::Inbox inbox_;
  FarRequest request_;
  const Experiment* experiment_ = nullptr;
  Settings settings_;
  /// Holds what was read from a pipe, which cannot be read twice.
  std::optional<ScratchFolder> piped_;
  /// Keeps the data that has been parsed.
  Parameters parsed_;
  bool is_asked_ = true;
  std::optional<Result> result_;
};

}  // namespace gx::remote
