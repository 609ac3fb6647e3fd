// Numbers as spreadsheets write them: with a decimal point or comma, and perhaps with thousands separators.
#pragma once

#include <optional>
#include <string>

#include "compute/core/array.h"

namespace gx {

class Reader;

/// Learns a file's decimal mark from its cells, and then rewrites them plainly.
class Notation {
 public:
  /// `delimiter` is what parts the file's cells.
  explicit Notation(char delimiter) : delimiter_(delimiter) {}

  void learn(const std::string& cell, Index line);
  /// Throws InputError if a cell such as 1,234 could be either, and no other settles it.
  [[nodiscard]] char mark() const;
  /// The same where a setting can settle it. Notes a decimal comma.
  char mark(Reader& reader) const;
  /// "1234.5" for "1.234,5". Nothing, unless it is a number with that mark.
  [[nodiscard]] std::optional<std::string> plain(const std::string& cell, char mark) const;

 private:
  [[nodiscard]] bool is_clear() const { return saw_comma_ || saw_point_ || unclear_.empty(); }

  char delimiter_;
  bool saw_point_ = false;
  bool saw_comma_ = false;
  std::string unclear_;
};

/// In any notation.
bool is_number(const std::string& cell);
/// Empty, or one of the marks that programs put for a missing value: "NA", "-", "#N/A".
bool is_missing(const std::string& cell);

}  // namespace gx
