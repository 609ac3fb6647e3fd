// Reads what the runner sends. The program shares its process, so nothing in it is trusted to be well formed.
#pragma once

#include "compute/programs/child.h"
#include "compute/programs/program.h"

namespace gx {

class Reports {
 public:
  Reports(const Program& program, const Onlooker& onlooker, ProgramRun& run)
      : program_(program), onlooker_(onlooker), run_(run) {}

  void take(std::string_view text);
  /// Sets the exit code, or adds the finding that says why there is none.
  void conclude(const ChildEnd& end);

 private:
  void read(const nlohmann::ordered_json& report);
  void explain_signal(int signal, const Place& place);
  void add(Finding::Kind kind, const std::string& message, const Place& place = {});

  const Program& program_;
  const Onlooker& onlooker_;
  ProgramRun& run_;
  std::string unread_;
  /// Of a replay that is on its way. A line of JSON has announced it.
  std::size_t replay_bytes_ = 0;
  bool gave_up_ = false;
};

}  // namespace gx
