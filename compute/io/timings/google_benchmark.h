#pragma once

#include <optional>

#include "compute/io/timings/foreign_timings.h"

namespace gx {

/// A row of Google Benchmark's CSV, or an object of its JSON.
struct GoogleRow {
  /// "line 12", for messages.
  std::string place;
  std::string name;
  /// "mean", "BigO" and so on, or empty for a run. Only JSON says which it is.
  std::optional<std::string> aggregate;
  double iterations = 0;
  double real_time = 0;
  std::string time_unit;
  double bytes_per_second = 0;
  double items_per_second = 0;
  bool failed = false;
  bool skipped = false;
  std::string message;
};

/// A benchmark's repetitions and their aggregates become one timing.
ForeignFile gather_google_rows(std::vector<GoogleRow> rows, const std::string& syntax,
                               const std::string& host);

}  // namespace gx
