// A table of options as its file has it. What the table lacks, TableOptions fills in.
#pragma once

#include "compute/black_scholes/table_columns.h"
#include "compute/io/notation.h"

namespace gx::black_scholes {

/// Why an option cannot be read.
struct Fault {
  std::string text;
  /// A cell is only empty, and not wrong.
  bool is_gap = false;
};

class OptionTable {
 public:
  /// Throws InputError.
  OptionTable(Cells cells, Role quoted, Reader& reader);

  [[nodiscard]] Index count() const { return (end_ - first_) * std::ssize(legs_); }
  /// The parameters that it has a value of for each option, and "expiry" in days if that lacks a date.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// A value for each name, or NaN, and then the first fault if there is one.
  std::optional<Fault> read(Index option, std::span<double> values) const;

  [[nodiscard]] const Row& header() const { return header_; }
  /// As wide as the header, with the numbers that we use written plainly.
  [[nodiscard]] Row row(Index option) const;
  /// Whether one of its columns holds the parameter as it is.
  [[nodiscard]] bool shows(const std::string& name) const;
  /// The title of a column that we do not use, but that might be for the dividend or the side.
  [[nodiscard]] std::optional<std::string> near_miss(Role role) const;
  /// What the lines above the header state, by parameter. A date is in days.
  [[nodiscard]] const std::map<std::string, double>& stated() const { return stated_; }
  /// An exchange's list of contracts, as against a book of the user's own.
  [[nodiscard]] bool is_chain() const;
  [[nodiscard]] bool is_in_coin() const { return in_coin_; }

 private:
  class Line;

  TableHead find_head(Reader& reader);
  void read_preamble(Index end, Reader& reader);
  void learn_notation(Reader& reader);
  void choose_names(Role quoted, Reader& reader);
  [[nodiscard]] Row cells_of(Index row) const;

  Cells cells_;
  Row header_;
  Index first_ = 0;
  Index end_ = 0;
  std::vector<Leg> legs_;
  Notation notation_;
  char mark_ = '.';
  bool day_first_ = true;
  bool in_coin_ = false;
  std::map<std::string, double> stated_;
  std::vector<std::string> names_;
  std::vector<Role> roles_;
};

/// A row for each option, with NaN for what could not be read. Its `table` points to the OptionTable.
Data read_options(Cells cells, Role quoted, Reader& reader);
/// Whether the text starts with a table that has strikes and this.
bool is_option_table(const std::string& start, Role quoted);

}  // namespace gx::black_scholes
