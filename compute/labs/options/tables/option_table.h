// A table of options as its file has it. What the table lacks, TableOptions fills in.
#pragma once

#include "compute/io/text/notation.h"
#include "compute/labs/options/tables/table_columns.h"

namespace gx::options {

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

  [[nodiscard]] Index count() const { return (head_.end - head_.first) * std::ssize(legs_); }
  /// The parameters that it has a value of for each option, and "expiry" in days if that lacks a date.
  [[nodiscard]] std::vector<std::string> names() const;
  /// Gives `take` each name's place and value, which may be NaN. Returns the first fault.
  std::optional<Fault> read(Index option, const std::function<void(Index, double)>& take) const;

  [[nodiscard]] const Row& header() const { return head_.header; }
  /// As wide as the header, with the numbers that we use written plainly.
  [[nodiscard]] Row row(Index option) const;
  /// Whether one of its columns holds the parameter as it is.
  [[nodiscard]] bool shows(const std::string& name) const;
  /// The title of a column that we do not use, but that might be for the dividend or the side.
  [[nodiscard]] std::optional<std::string> near_miss(Role role) const;
  /// What the lines above the header state, by parameter. A date is in days.
  [[nodiscard]] const std::map<std::string, double>& stated() const { return head_.stated; }
  /// An exchange's list of contracts, as against a book of the user's own.
  [[nodiscard]] bool is_chain() const;
  [[nodiscard]] bool is_in_coin() const { return in_coin_; }

 private:
  class Line;

  void learn_notation(Reader& reader);
  [[nodiscard]] Row cells_of(Index option) const;
  [[nodiscard]] const Leg& leg_of(Index option) const { return legs_[option % std::ssize(legs_)]; }

  Cells cells_;
  TableHead head_;
  std::vector<Leg> legs_;
  Notation notation_;
  char mark_ = '.';
  bool day_first_ = true;
  bool in_coin_ = false;
  std::vector<Role> roles_;
};

/// The options in a row of the kernels' layout, with its padding.
constexpr Index padded(Index count) { return divide_up(count, 4) * 4; }

/// In that layout, with NaN for what could not be read. Its `table` points to the OptionTable.
Data read_options(Cells cells, Role quoted, Reader& reader);
/// Whether the text starts with a table that has strikes and this.
bool is_option_table(const std::string& start, Role quoted);

}  // namespace gx::options
