#pragma once

#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/core/array.h"

namespace gx {

struct Row {
  /// Where it is, counted from 1, for messages.
  Index line = 0;
  /// Without the empty ones at its end.
  std::vector<std::string> cells;
};

/// Text cut into rows, without its blank lines and "# comments". A row is split only when it is asked for,
/// so a table takes little more memory than its text.
class Cells {
 public:
  /// Throws InputError for a quote that is never closed.
  Cells(std::string text, char delimiter);

  [[nodiscard]] Index size() const { return std::ssize(rows_); }
  [[nodiscard]] Row row(Index index) const;
  [[nodiscard]] char delimiter() const { return delimiter_; }
  /// "comma-separated text"
  [[nodiscard]] std::string format() const;
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Before quotes and spaces are taken off.
  [[nodiscard]] char first_letter(Index row) const { return text_[rows_.at(row).start]; }

  [[nodiscard]] Index comments() const { return std::ssize(comments_); }
  /// Split like a row, with the # still in its first cell.
  [[nodiscard]] Row comment(Index index) const;
  /// Makes rows of the comments that `is_data` picks.
  void uncomment(const std::function<bool(const Row&)>& is_data);

 private:
  struct Place {
    std::uint32_t start;
    std::uint32_t line;
  };

  [[nodiscard]] Row line_at(Place place) const;

  std::string text_;
  char delimiter_;
  std::deque<Place> rows_;
  std::deque<Place> comments_;
};

/// Whether a spreadsheet would work the text out, once any apostrophes before it are gone.
bool looks_like_formula(std::string_view cell);

/// As programs save them: tabs, semicolons, commas, bars or spaces between cells, which may be in quotes.
Cells split_saved(std::string text);

}  // namespace gx
