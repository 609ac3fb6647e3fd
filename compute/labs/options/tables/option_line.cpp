#include "compute/labs/options/tables/option_line.h"

#include <fmt/format.h>

#include <cmath>

#include "compute/core/text.h"
#include "compute/io/text/dates.h"
#include "compute/io/text/numbers.h"

namespace gx::options {

OptionTable::Line::Line(const OptionTable& table, Index option)
    : table_(table), leg_(table.leg_of(option)), row_(table.cells_of(option)) {
  const std::size_t width = table.header().cells.size();
  if (row_.cells.size() > width)
    fault = {fmt::format("it has {} values, but the header has {}", row_.cells.size(), width)};
}

double OptionTable::Line::refuse(Role role, std::string_view expectation) {
  const std::string title = in_quotes(table_.header().cells[leg_.columns.at(role).place]);
  if (!fault && is_missing(cell(role))) fault = {fmt::format("column {} has no value", title), true};
  if (!fault) fault = {fmt::format("column {}: {} is not {}", title, in_quotes(cell(role)), expectation)};
  return NAN;
}

double OptionTable::Line::amount(Role role) {
  std::string text = table_.notation_.plain(bare_amount(cell(role)), table_.mark_).value_or(cell(role));
  const double divisor = leg_.columns.at(role).divisor;
  // With its sign, a percentage is read with no further rounding.
  if (divisor == 100 && parse_real(text + "%")) text += '%';
  const double number = parse_fraction(text).value_or(NAN) / (text.ends_with('%') ? 1 : divisor);
  return std::isnan(number) ? refuse(role, fmt::format("a number such as 12{}5", table_.mark_)) : number;
}

double OptionTable::Line::day(Role role) {
  if (!leg_.has(role)) return role == Role::date ? table_.stated().at("date") : from_symbol(role);
  const auto day = parse_date(cell(role), table_.day_first_);
  return day ? static_cast<double>(*day) : refuse(role, "a date such as 2025-04-17");
}

double OptionTable::Line::price() {
  // Zero where there is none, and NaN for a cell that is wrong.
  const auto quote = [this](Role role) {
    return !leg_.has(role) || is_missing(cell(role)) ? 0 : amount(role);
  };
  if (leg_.has(Role::price) && !is_missing(cell(Role::price))) return amount(Role::price);
  const double bid = quote(Role::bid);
  const double ask = quote(Role::ask);
  if ((bid > 0 && ask > 0) || std::isnan(bid + ask)) return (bid + ask) / 2;
  for (const Role role : {Role::last, Role::mark}) {
    if (const double last = quote(role); !(last <= 0)) return last;
  }
  if (leg_.has(Role::price)) return amount(Role::price);
  if (!fault) fault = {"it has neither a bid and an ask above zero, nor a last price", true};
  return NAN;
}

double OptionTable::Line::from_symbol(Role role) {
  if (!contract_) contract_ = parse_contract(cell(Role::symbol));
  if (contract_ && role == Role::side) return contract_->is_put ? 1 : 0;
  if (contract_ && role == Role::strike && contract_->strike) return *contract_->strike;
  if (contract_ && role == Role::expiry && contract_->expiry) return static_cast<double>(*contract_->expiry);
  return refuse(Role::symbol, "a contract's symbol such as SPY250417P00550000");
}

double OptionTable::Line::value(Role role) {
  if (role == Role::price) return price();
  if (role == Role::expiry) return day(role);
  if (role == Role::side && leg_.side) return *leg_.side;
  if (role == Role::years && !leg_.has(role)) return (day(Role::expiry) - day(Role::date)) / 365;
  if (!leg_.has(role)) return from_symbol(role);
  if (role == Role::side) {
    const auto side = parse_side(cell(role));
    return side ? *side : refuse(role, "call or put");
  }
  return amount(role);
}

}  // namespace gx::options
