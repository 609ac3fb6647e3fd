#include "compute/labs/options/tables/table_sources.h"

#include <fmt/format.h>

#include <set>

#include "compute/core/text.h"
#include "compute/io/text/dates.h"

namespace gx::options {
namespace {

void add_once(std::vector<std::string>& texts, const std::string& text) {
  if (!text.empty() && std::ranges::count(texts, text) == 0) texts.push_back(text);
}

/// Says in words where a value comes from, or nothing if the table lacks it.
struct Sources {
  const TableHead& head;
  const std::vector<Leg>& legs;
  const std::optional<Contract>& contract;
  std::set<std::size_t> used;

  [[nodiscard]] bool has(Role role) const {
    return std::ranges::all_of(legs, [role](const Leg& leg) { return leg.has(role); });
  }

  std::string titles(Role role) {
    if (!has(role)) return {};
    std::vector<std::string> all;
    for (const Leg& leg : legs) {
      const auto [place, divisor] = leg.columns.at(role);
      used.insert(place);
      add_once(all,
               in_quotes(head.header.cells[place]) + (divisor == 1 ? "" : fmt::format(" ÷ {:g}", divisor)));
    }
    return listed(all);
  }

  std::string column_or_symbol(Role role) {
    const bool in_symbol = contract && (role == Role::side || (role == Role::strike && contract->strike) ||
                                        (role == Role::expiry && contract->expiry));
    return has(role) || !in_symbol ? titles(role) : "the symbol in " + titles(Role::symbol);
  }

  std::string years() {
    const std::string expiry = has(Role::years) ? "" : column_or_symbol(Role::expiry);
    if (expiry.empty() || (!has(Role::date) && !head.stated.contains("date"))) return titles(Role::years);
    const std::string date =
        has(Role::date) ? titles(Role::date) : date_text(static_cast<Index>(head.stated.at("date")));
    return fmt::format("the days from {} to {} ÷ 365", date, expiry);
  }

  std::string quote(Role quoted) {
    std::vector<std::string> all;
    add_once(all, titles(quoted));
    if (has(Role::bid) && has(Role::ask))
      all.push_back("the mid of " + titles(Role::bid) + " and " + titles(Role::ask));
    for (const Role role : {Role::last, Role::mark}) add_once(all, titles(role));
    return fmt::to_string(fmt::join(all, ", or else "));
  }

  std::string side() {
    if (!legs.front().side) return column_or_symbol(Role::side);
    return legs.size() == 2 ? "each row gives its call and then its put" : "the titles";
  }
};

}  // namespace

std::string parameter_for(Role role) {
  static const std::map<Role, std::string> names{
      {Role::spot, "spot"},         {Role::strike, "strike"}, {Role::years, "years"},
      {Role::rate, "rate"},         {Role::price, "price"},   {Role::volatility, "volatility"},
      {Role::dividend, "dividend"}, {Role::side, "side"},     {Role::expiry, "expiry"}};
  return names.contains(role) ? names.at(role) : "";
}

std::vector<Role> find_sources(const TableHead& head, const std::vector<Leg>& legs,
                               const std::optional<Contract>& contract, Role quoted, Reading& reading) {
  Sources sources{head, legs, contract};
  std::vector<Role> roles;
  const auto add = [&](Role role, const std::string& source) {
    if (!source.empty()) reading.columns.emplace_back(parameter_for(roles.emplace_back(role)), source);
  };
  add(Role::spot, sources.titles(Role::spot));
  add(Role::strike, sources.column_or_symbol(Role::strike));
  add(Role::years, sources.years());
  add(Role::rate, sources.titles(Role::rate));
  add(quoted, sources.quote(quoted));
  add(Role::dividend, sources.titles(Role::dividend));
  add(Role::side, sources.side());
  if (sources.years().empty()) add(Role::expiry, sources.column_or_symbol(Role::expiry));

  std::vector<std::string> unused;
  for (std::size_t place = 0; place < head.header.cells.size() && unused.size() < 100; ++place) {
    if (!sources.used.contains(place) && !head.header.cells[place].empty())
      add_once(unused, in_quotes(head.header.cells[place]));
  }
  if (!unused.empty())
    reading.skipped.push_back((unused.size() == 1 ? "the column " : "the columns ") + listed(unused, "and"));
  return roles;
}

}  // namespace gx::options
