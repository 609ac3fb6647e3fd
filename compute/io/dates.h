#pragma once

#include <optional>
#include <string>

#include "compute/core/array.h"

namespace gx {

/// Days from 1970 to the date at the start of the text: "2025-04-17", "20250417", "Thu Apr 17 2025",
/// "17APR25", "17.04.2025". Only one such as "04/05/2025" depends on `day_first`.
std::optional<Index> parse_date(const std::string& text, bool day_first = true);
/// "2025-04-17"
std::string date_text(Index day);

}  // namespace gx
