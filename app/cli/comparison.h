// Two sets of timings, row against row.
#pragma once

#include "compute/core/result.h"

namespace gx::app {

struct Change {
  enum class Kind : std::uint8_t {
    slower,
    faster,
    within_noise,
    now_fails,
    now_passes,
    still_fails,
    only_old,
    only_new
  };

  /// Null for a row that is in one file only.
  SharedRecord before;
  SharedRecord after;

  [[nodiscard]] const Record& either() const { return after ? *after : *before; }
  [[nodiscard]] Kind kind() const;
  /// The new time over the old, if there are both.
  [[nodiscard]] std::optional<double> ratio() const;
  /// Whether it now fails its check, or is slower beyond both the noise and a margin such as 0.05.
  [[nodiscard]] bool is_regression(std::optional<double> margin) const;
};

/// "slower", "within-noise" and so on.
std::string name_of(Change::Kind kind);

/// Rows are paired by their experiment, parameters, kernel, device id and cache mode, and rows that share all
/// of those in the order that they come. The new rows come first, and then the old ones that are left.
std::vector<Change> pair_rows(const Records& before, const Records& after);

}  // namespace gx::app
