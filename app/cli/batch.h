#pragma once

#include <cstdio>

#include "app/campaign.h"
#include "app/cli/destinations.h"
#include "app/cli/growing_csv.h"
#include "app/cli/interruption.h"

namespace gx::app {

/// Runs campaigns, saving and printing each point as it ends. An interruption ends them, and keeps what has
/// finished.
class Batch {
 public:
  Batch(std::FILE* table, std::vector<GrowingCsv> files) : table_(table), files_(std::move(files)) {}

  /// Returns this campaign's records.
  Records run(Campaign campaign);
  void finish_files(Destinations& destinations) const;

  [[nodiscard]] const Records& records() const { return records_; }
  [[nodiscard]] const std::vector<ui::Omission>& omissions() const { return omissions_; }
  [[nodiscard]] std::stop_token stop_token() const { return interruption_.token(); }
  /// A wrong result outranks a failed device. Dropped points count only if nothing ran.
  [[nodiscard]] ExitStatus status() const;

 private:
  void print(const Outcome& outcome, bool first_of_setup);

  std::FILE* table_;
  std::vector<GrowingCsv> files_;
  Interruption interruption_;
  Records records_;
  std::vector<ui::Omission> omissions_;
  bool device_failed_ = false;
};

}  // namespace gx::app
