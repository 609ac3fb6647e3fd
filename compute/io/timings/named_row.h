#pragma once

#include <map>
#include <optional>

#include "compute/io/text/cells.h"

namespace gx {

/// A timing's cells by the names of their columns. It notes which columns have been asked for, and throws
/// InputError, with the line and the column, for a cell of the wrong kind.
class NamedRow {
 public:
  NamedRow(const std::map<std::string, std::size_t>& columns, const Row& row, bool decimal_commas)
      : columns_(columns), row_(row), decimal_commas_(decimal_commas), used_(row.cells.size()) {}

  [[nodiscard]] bool is_used(std::size_t column) const { return used_[column]; }
  [[nodiscard]] const std::string& at(std::size_t column) const { return row_.cells[column]; }

  std::string text(const std::string& name);
  std::string required(const std::string& name);
  std::optional<double> number(const std::string& name, double unit = 1);
  Index count(const std::string& name);
  bool truth(const std::string& name, bool if_empty = false);
  /// A parameter or an output, spelled as the program does.
  std::string value(const std::string& name);

  [[noreturn]] void refuse(const std::string& name, std::string_view expectation);

 private:
  std::optional<double> parse(const std::string& name);

  const std::map<std::string, std::size_t>& columns_;
  const Row& row_;
  bool decimal_commas_;
  std::vector<bool> used_;
};

}  // namespace gx
