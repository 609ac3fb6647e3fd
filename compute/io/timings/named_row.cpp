#include "compute/io/timings/named_row.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "compute/core/text.h"
#include "compute/io/text/bad_cell.h"
#include "compute/io/text/notation.h"
#include "compute/io/text/numbers.h"

namespace gx {
namespace {

/// Spreadsheets write these in capitals, and some in their own language.
std::optional<bool> parse_truth(const std::string& cell) {
  static const std::set<std::string> yes{"true", "wahr", "vrai", "verdadero", "vero", "waar"};
  static const std::set<std::string> no{"false", "falsch", "faux", "falso", "onwaar"};
  if (yes.contains(lowercase(cell))) return true;
  return no.contains(lowercase(cell)) ? std::optional(false) : std::nullopt;
}

}  // namespace

std::string NamedRow::text(const std::string& name) {
  const auto column = columns_.find(name);
  if (column == columns_.end()) return {};
  used_[column->second] = true;
  return row_.cells[column->second];
}

std::string NamedRow::required(const std::string& name) {
  if (text(name).empty()) refuse(name, "a name");
  return text(name);
}

std::optional<double> NamedRow::number(const std::string& name, double unit) {
  if (text(name).empty()) return std::nullopt;
  const auto value = parse(name);
  if (!value || !(*value >= 0 && *value < 1e30))
    refuse(name, decimal_commas_ ? "a number such as 12,5" : "a number such as 12.5");
  return *value * unit;
}

Index NamedRow::count(const std::string& name) {
  const double value = number(name).value_or(0);
  if (value != std::trunc(value) || value > 0x1p31 - 1) refuse(name, "a whole number");
  return static_cast<Index>(value);
}

bool NamedRow::truth(const std::string& name, bool if_empty) {
  if (text(name).empty()) return if_empty;
  const auto value = text(name) == "1" || text(name) == "0" ? text(name) == "1" : parse_truth(text(name));
  if (!value) refuse(name, "true or false");
  return *value;
}

std::string NamedRow::value(const std::string& name) {
  const std::string cell = text(name);
  if (cell.empty()) return {};
  if (const auto value = parse_truth(cell)) return *value ? "true" : "false";
  const auto real = parse_digits(cell) ? std::nullopt : parse(name);
  return real ? fmt::to_string(*real) : cell;
}

void NamedRow::refuse(const std::string& name, std::string_view expectation) {
  throw bad_cell(row_.line, name, text(name), expectation);
}

// A spreadsheet with decimal commas keeps 0.05 as text, but may have taken 1.234 for over a thousand.
std::optional<double> NamedRow::parse(const std::string& name) {
  static const std::set<std::string> whole{"samples",    "bytes",         "flops",       "items",
                                           "group_size", "private_bytes", "shared_bytes"};
  const std::string cell = text(name);
  const auto by_point = Notation(';').plain(cell, '.');
  const auto by_comma = decimal_commas_ ? Notation(';').plain(cell, ',') : std::nullopt;
  if (by_point && by_comma && cell.find('.') != std::string::npos && !whole.contains(name))
    refuse(name,
           "clear, since its point could be a decimal mark or a thousands separator; remove it or make it "
           "a comma");
  return parse_real(by_comma.value_or(by_point.value_or("")));
}

}  // namespace gx
