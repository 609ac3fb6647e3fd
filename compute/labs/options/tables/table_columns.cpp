#include "compute/labs/options/tables/table_columns.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/dates.h"
#include "compute/io/text/notation.h"
#include "compute/io/text/numbers.h"
#include "compute/labs/options/tables/contract_symbol.h"

namespace gx::options {
namespace {

struct Candidate : Meaning {
  std::size_t place = 0;
};
using Candidates = std::vector<Candidate>;

/// Without the missing ones.
std::vector<std::string> cells_of(const TableHead& head, std::size_t place) {
  std::vector<std::string> cells;
  for (const Row& row : head.sample) {
    if (place < row.cells.size() && !is_missing(row.cells[place])) cells.push_back(row.cells[place]);
  }
  return cells;
}

bool suits(Role role, const std::string& cell) {
  const bool is_date = parse_date(cell, true) || parse_date(cell, false);
  if (role == Role::expiry || role == Role::date) return is_date;
  if (role == Role::side) return parse_side(cell).has_value();
  if (role == Role::symbol) return parse_contract(cell).has_value();
  return (is_number(bare_amount(cell)) || parse_fraction(cell)) && !(role == Role::years && is_date);
}

/// The columns whose cells bear their titles out, and then those that their cells alone give away.
Candidates candidates_in(const TableHead& head, Role quoted) {
  constexpr int untitled = 500;
  constexpr int empty = 1000;
  Candidates all;
  for (std::size_t place = 0; place < head.header.cells.size(); ++place) {
    const std::vector<std::string> cells = cells_of(head, place);
    const auto count = [&](Role role) {
      return std::ranges::count_if(cells, [role](const std::string& cell) { return suits(role, cell); });
    };
    for (Meaning meaning : meanings_of(head.header.cells[place])) {
      const bool is_quote = meaning.role >= Role::volatility;
      if (is_quote && (meaning.role == Role::volatility) != (quoted == Role::volatility)) continue;
      meaning.rank += cells.empty() && !is_quote ? empty : 0;
      if (cells.empty() || count(meaning.role) > 0) all.push_back({meaning, place});
    }
    for (const Role role : {Role::symbol, Role::side}) {
      if (10 * count(role) > 8 * std::ssize(cells)) all.push_back({{role, untitled}, place});
    }
  }
  // A column that only happens to hold a C or a P yields to a symbol.
  if (std::ranges::count(all, Role::symbol, &Candidate::role) > 0)
    std::erase_if(all,
                  [](const Candidate& each) { return each.role == Role::side && each.rank >= untitled; });
  std::ranges::stable_sort(all, {}, &Candidate::rank);
  return all;
}

/// The side of the left half, from the first "calls" or "puts" in the header or above it.
std::optional<int> left_side(const TableHead& head) {
  for (const Row* row : {&head.header, &head.above}) {
    for (const std::string& cell : row->cells) {
      const std::string plain = plain_title(cell);
      if (plain.starts_with("call") || plain.starts_with("put")) return plain[0] == 'p' ? 1 : 0;
    }
  }
  return std::nullopt;
}

/// Gives a side to each of two columns with one title.
void part_twins(Candidates& all, const TableHead& head) {
  for (auto first = all.begin(); first != all.end(); ++first) {
    const std::string& title = head.header.cells[first->place];
    const auto twin = std::find_if(first + 1, all.end(), [&](const Candidate& other) {
      return other.role == first->role && other.place != first->place && !first->side &&
             plain_title(head.header.cells[other.place]) == plain_title(title);
    });
    if (twin == all.end() || first->role == Role::symbol) continue;
    const auto left = left_side(head);
    if (first->role < Role::volatility && left) continue;  // each half repeats it
    if (!left) {
      throw InputError(
          fmt::format("line {} names the column {} twice{}", head.header.line, in_quotes(title),
                      first->role < Role::volatility ? "" : "; write CALLS and PUTS above the two halves"));
    }
    first->side = left;
    twin->side = 1 - *left;
  }
}

/// "30" under "time" is more likely days than years.
double time_divisor(const Candidate& time, const TableHead& head, const Reader& reader) {
  double longest = 0;
  bool all_whole = true;
  for (const std::string& cell : cells_of(head, time.place)) {
    longest = std::max(longest, parse_real(cell).value_or(0));
    all_whole = all_whole && parse_integer(cell);
  }
  const std::string doubt = fmt::format("the column {} goes up to {}; give time_unit=days or time_unit=years",
                                        in_quotes(head.header.cells[time.place]), longest);
  return (all_whole && longest > 10 ? reader.ask("time_unit", doubt) : reader.told("time_unit")) == "days"
             ? 365
             : 1;
}

}  // namespace

std::vector<Leg> find_legs(const TableHead& head, Role quoted, const Reader& reader) {
  Candidates all = candidates_in(head, quoted);
  part_twins(all, head);
  // Beside a plain price, columns such as "call" and "put" are results of the user's own.
  if (std::ranges::any_of(all, [&](const Candidate& each) { return each.role == quoted && !each.side; }))
    std::erase_if(all, [](const Candidate& each) { return each.side.has_value(); });
  std::vector<Leg> legs;
  for (const int side : {0, 1}) {
    if (std::ranges::count(all, side, &Candidate::side) > 0) legs.push_back({.side = side});
  }
  if (legs.empty()) legs.emplace_back();

  // India's exchange gives volatility in per cent, with no sign of it but its name for the last price.
  const bool indian = std::ranges::count(head.header.cells, "ltp", plain_title) > 0;
  for (Leg& leg : legs) {
    for (const Candidate& each : all) {
      if (leg.has(each.role) || (each.side != leg.side && each.role >= Role::volatility)) continue;
      const bool in_percent = indian && plain_title(head.header.cells[each.place]) == "iv";
      const bool lacks_unit = each.role == Role::years && !each.divisor;
      leg.columns[each.role] = {each.place, lacks_unit ? time_divisor(each, head, reader)
                                                       : each.divisor.value_or(in_percent ? 100 : 1)};
    }
  }
  return legs;
}

}  // namespace gx::options
