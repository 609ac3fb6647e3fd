#pragma once

#include "compute/labs/options/tables/contract_symbol.h"
#include "compute/labs/options/tables/option_table.h"

namespace gx::options {

/// Reads one option from its row, and keeps the first fault that it meets.
class OptionTable::Line {
 public:
  Line(const OptionTable& table, Index option);

  /// NaN after a fault.
  double value(Role role);

  std::optional<Fault> fault;

 private:
  [[nodiscard]] const std::string& cell(Role role) const { return row_.cells[leg_.columns.at(role).place]; }
  double refuse(Role role, std::string_view expectation);
  double amount(Role role);
  double day(Role role);
  double price();
  double from_symbol(Role role);

  const OptionTable& table_;
  const Leg& leg_;
  Row row_;
  std::optional<Contract> contract_;
};

}  // namespace gx::options
