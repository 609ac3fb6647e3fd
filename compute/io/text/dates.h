#pragma once

#include <optional>
#include <string>

#include "compute/core/array.h"

namespace gx {

class Reader;

/// Learns from a file's dates whether 04/05/2025 has its day first.
class DateOrder {
 public:
  void learn(const std::string& cell, Index line);
  [[nodiscard]] bool matters() const { return !unclear_.empty(); }
  /// Throws InputError if it matters, and neither the dates nor a setting tell.
  [[nodiscard]] bool is_day_first(const Reader& reader) const;

 private:
  /// How many more dates can be read with the day first than with the month.
  Index lead_ = 0;
  std::string unclear_;
};

/// Days from 1970 to the date at the start of the text: "2025-04-17", "20250417", "Thu Apr 17 2025",
/// "17APR25", "17.04.2025". Only one such as "04/05/2025" depends on `day_first`.
std::optional<Index> parse_date(const std::string& text, bool day_first = true);
/// "2025-04-17"
std::string date_text(Index day);

}  // namespace gx
