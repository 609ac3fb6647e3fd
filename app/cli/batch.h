#pragma once

#include <cstdio>

#include "app/campaign.h"
#include "app/cli/commands.h"
#include "app/cli/interruption.h"

namespace gx::app {

/// Runs campaigns, printing each point as it ends. Ctrl-C ends them, and keeps what has finished.
class Batch {
 public:
  explicit Batch(std::FILE* table) : table_(table) {}

  /// Returns this campaign's records.
  Records run(Campaign campaign);

  [[nodiscard]] const Records& records() const { return records_; }
  [[nodiscard]] std::stop_token stop_token() const { return interruption_.token(); }
  /// A wrong result outranks a failed device. Dropped points count only if nothing ran.
  [[nodiscard]] ExitStatus status() const;

 private:
  void print(const Outcome& outcome, bool first_of_setup);

  std::FILE* table_;
  Interruption interruption_;
  Records records_;
  bool device_failed_ = false;
};

}  // namespace gx::app
