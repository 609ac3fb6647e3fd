#pragma once

#include <functional>

#include "compute/io/text/cells.h"

namespace gx {

/// Another tool's CSV, as it wrote it or as a spreadsheet saved it again. Its columns' names may repeat.
class ForeignTable {
 public:
  /// The header is the first row with a cell named `key`.
  ForeignTable(const std::string& text, const std::string& key);

  /// In lower case.
  std::vector<std::string> names;
  Row header;
  std::vector<Row> rows;

  /// The first of that name. If there is none, a place at which every row is empty.
  [[nodiscard]] std::size_t column(const std::string& name) const;
  /// Refuses rows that are longer than the header, and learns the decimal mark from these columns.
  void prepare(const std::function<bool(const std::string& name)>& holds_times);

  static std::string text(const Row& row, std::size_t column);
  /// A number with a decimal point and no thousands separators, or other text as it is.
  [[nodiscard]] std::string plain(const Row& row, std::size_t column) const;
  /// Zero for an empty cell. Throws InputError for text.
  [[nodiscard]] double number(const Row& row, std::size_t column) const;
  [[noreturn]] void refuse(const Row& row, std::size_t column, const std::string& expectation) const;

 private:
  char delimiter_;
  char mark_ = '.';
};

}  // namespace gx
