// The names that option tables give their columns.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gx::options {

enum class Role : std::uint8_t {
  spot,
  strike,
  years,
  rate,
  dividend,
  expiry,
  date,
  side,
  symbol,
  // A chain with calls and puts side by side has each of the rest twice.
  volatility,
  price,
  bid,
  ask,
  last,
  mark
};

/// What a column's title says that it holds.
struct Meaning {
  Role role = Role::spot;
  /// Of two columns for one role, the lower wins.
  int rank = 0;
  /// What its numbers are divided by, if the title has a unit: 100 for "(%)", and 365 for days.
  std::optional<double> divisor;
  /// 1 for the put's, as in "put bid".
  std::optional<int> side;
};

/// "Div. Yield" and "div_yield" are both "divyield".
std::string plain_title(const std::string& title);
/// More than one where only the cells can tell, as "expiry" may be a date or a time.
std::vector<Meaning> meanings_of(const std::string& title);
/// Whether a column that was not understood could be for the dividend, or for the side.
bool hints_at(Role role, const std::string& title);

}  // namespace gx::options
