#pragma once

#include <cstdint>
#include <vector>

namespace gx {

/// A part of a job, in milliseconds from its start.
struct Activity {
  enum class Kind : std::uint8_t { host, upload, kernel, download };

  Kind kind = Kind::host;
  /// The part of the data that it worked on.
  int chunk = 0;
  double start_ms = 0;
  double end_ms = 0;
};
using Timeline = std::vector<Activity>;

}  // namespace gx
