#pragma once

#include <cstdio>

#include "app/cli/destinations.h"
#include "app/cli/growing_csv.h"
#include "app/cli/interruption.h"
#include "compute/engine/engine.h"

namespace gx::app {

/// Runs measurements, saving and printing each point as it ends. An interruption ends them, and keeps what
/// has finished.
class Batch {
 public:
  Batch(std::FILE* table, std::vector<GrowingCsv> files) : table_(table), files_(std::move(files)) {}

  /// Returns this measurement's records. `hear` gets its replies too.
  Records run(Engine& engine, Measure request, const Listener& hear = [](const Reply&) {});
  void finish_files(Destinations& destinations) const;

  [[nodiscard]] const Records& records() const { return records_; }
  [[nodiscard]] const std::vector<Omission>& omissions() const { return omissions_; }
  [[nodiscard]] std::stop_token stop_token() const { return interruption_.token(); }
  [[nodiscard]] bool was_cut_short() const { return has_lost_link_ || stop_token().stop_requested(); }
  /// A wrong result outranks a failed device. Dropped points count only if nothing ran.
  [[nodiscard]] ExitStatus status() const;

 private:
  void print(const Outcome& outcome, bool first_of_setup);

  std::FILE* table_;
  std::vector<GrowingCsv> files_;
  Interruption interruption_;
  Records records_;
  std::vector<Omission> omissions_;
  bool device_failed_ = false;
  bool has_lost_link_ = false;
  bool code_refused_ = false;
};

}  // namespace gx::app
