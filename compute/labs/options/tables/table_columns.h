// Which column of an option table holds what, by its title and by its first cells.
#pragma once

#include <map>

#include "compute/labs/options/tables/column_names.h"
#include "compute/labs/options/tables/table_head.h"

namespace gx::options {

struct Column {
  std::size_t place = 0;
  /// Turns per cent into a fraction, and days into years.
  double divisor = 1;
};

/// One of the options in each row. A chain with calls and puts side by side has two.
struct Leg {
  std::map<Role, Column> columns;
  /// 1 for a put, where no cell says so.
  std::optional<int> side;

  [[nodiscard]] bool has(Role role) const { return columns.contains(role); }
};

/// `quoted` is the price or the volatility: the one that the experiment starts from. Throws InputError.
std::vector<Leg> find_legs(const TableHead& head, Role quoted, const Reader& reader);

}  // namespace gx::options
