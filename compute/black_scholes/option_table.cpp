#include "compute/black_scholes/option_table.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "compute/black_scholes/option_line.h"
#include "compute/core/errors.h"
#include "compute/core/host_memory.h"
#include "compute/core/text.h"
#include "compute/io/dates.h"
#include "compute/io/numbers.h"

namespace gx::black_scholes {
namespace {

constexpr Index most_title_lines = 1000;
constexpr Index sample_rows = 200;

const std::map<Role, std::string>& parameter_names() {
  static const std::map<Role, std::string> names{
      {Role::spot, "spot"},  {Role::strike, "strike"},     {Role::years, "years"},
      {Role::rate, "rate"},  {Role::dividend, "dividend"}, {Role::expiry, "expiry"},
      {Role::date, "date"},  {Role::side, "side"},         {Role::volatility, "volatility"},
      {Role::price, "price"}};
  return names;
}

bool is_numeric(Role role) { return role <= Role::dividend || role >= Role::volatility; }

std::set<Role> roles_in(const Row& row) {
  std::set<Role> roles;
  for (const std::string& cell : row.cells) {
    if (is_number(cell)) continue;
    if (const auto meanings = meanings_of(cell); !meanings.empty()) roles.insert(meanings.front().role);
  }
  return roles;
}

/// NumPy writes a header as a comment.
Row without_hash(Row row, std::size_t width) {
  row.cells[0] = trimmed(row.cells[0].substr(1));
  if (row.cells[0].empty() && row.cells.size() > width) row.cells.erase(row.cells.begin());
  return row;
}

}  // namespace

OptionTable::OptionTable(Cells cells, Role quoted, Reader& reader)
    : cells_(std::move(cells)), notation_(cells_.delimiter()) {
  reader.reading.format = cells_.format();
  settle_comments(cells_, reader);
  legs_ = find_legs(find_head(reader), quoted, reader);
  learn_notation(reader);
  choose_names(quoted, reader);
}

// The header is the row with most of our names, above the first rows of numbers.
TableHead OptionTable::find_head(Reader& reader) {
  std::size_t most = 0;
  for (Index i = 0; i < std::min(cells_.size(), most_title_lines); ++i) {
    const Row row = cells_.row(i);
    if (most > 1 && std::ranges::count_if(row.cells, is_number) > 1) break;
    if (const std::size_t roles = roles_in(row).size(); roles > most)
      std::tie(most, header_, first_) = std::tuple(roles, row, i + 1);
  }
  Index above = std::max<Index>(first_ - 1, 0);
  for (Index i = 0; i < std::min(cells_.comments(), most_title_lines) && cells_.size() > 0 && most < 2; ++i) {
    const Row top = cells_.row(0);
    if (i + 1 < cells_.comments() && cells_.comment(i + 1).line < top.line) continue;
    const Row row = without_hash(cells_.comment(i), top.cells.size());
    if (row.line < top.line && roles_in(row).size() > 1)
      std::tie(most, header_, first_, above) = std::tuple(2, row, 0, 0);
  }
  if (most == 0) throw InputError("no line is a header with names such as spot, strike, years or rate");

  const auto lacks_numbers = [&](const Row& row) {
    return std::ranges::none_of(row.cells, is_number) && 2 * row.cells.size() <= header_.cells.size() + 1;
  };
  for (end_ = cells_.size(); end_ > first_ + 1 && lacks_numbers(cells_.row(end_ - 1));) --end_;
  if (end_ == first_) throw InputError("the table has a header but no rows");
  reader.skip(cells_, 0, above, "above the header");
  reader.skip(cells_, end_, cells_.size(), "a footer");
  read_preamble(above, reader);

  TableHead head{above > 0 ? cells_.row(above - 1) : Row()};
  for (Index i = first_; i < std::min(end_, first_ + sample_rows); ++i) head.sample.push_back(cells_.row(i));
  // R's write.table has no title for its row names.
  const auto is_wider = [&](const Row& row) { return row.cells.size() == header_.cells.size() + 1; };
  if (cells_.starts_with_quote(first_) && std::ranges::all_of(head.sample, is_wider))
    header_.cells.insert(header_.cells.begin(), "");
  head.header = header_;
  return head;
}

// As in "Last: 2764.31" and "Date: March 11, 2025".
void OptionTable::read_preamble(Index end, Reader& reader) {
  for (Index i = 0; i < end; ++i) {
    const Row row = cells_.row(i);
    for (const std::string& cell : row.cells) {
      const std::size_t colon = cell.find_first_of(":=");
      const auto meanings = meanings_of(cell.substr(0, colon));
      if (colon == std::string::npos || meanings.empty()) continue;
      const Role role = meanings[0].role == Role::last ? Role::spot : meanings[0].role;
      const std::string text(trimmed(cell.substr(colon + 1)));
      if (role == Role::date && parse_date(text, true) && parse_date(text, false) &&
          parse_date(text, true) != parse_date(text, false))
        day_first_ =
            reader.ask(
                "dates",
                fmt::format("line {}: {} could be either date; give dates=day-first or dates=month-first",
                            row.line, in_quotes(text))) == "day-first";
      const auto day =
          parse_date(text, day_first_) ? parse_date(text, day_first_) : parse_date(text, !day_first_);
      Notation notation(cells_.delimiter());
      notation.learn(bare_amount(text), row.line);
      if (role == Role::date && day) stated_.emplace("date", *day);
      // An unquoted 2,764.31 has been cut in two.
      const bool cut = &cell != &row.cells.back() && is_number(*(&cell + 1));
      if (role != Role::spot || cut) continue;
      Reader trial(reader.settings(), false);
      if (const auto spot = parse_real(notation.plain(bare_amount(text), notation.mark(trial)).value_or("")))
        stated_.emplace("spot", *spot);
    }
  }
}

Row OptionTable::cells_of(Index row) const {
  Row cells = cells_.row(row);
  cells.cells.resize(std::max(cells.cells.size(), header_.cells.size()));
  return cells;
}

void OptionTable::learn_notation(Reader& reader) {
  std::string unclear;
  std::array<Index, 2> readable{};
  for (Index i = first_; i < end_; ++i) {
    const Row row = cells_of(i);
    for (const Leg& leg : legs_) {
      for (const auto& [role, column] : leg.columns) {
        const std::string& cell = row.cells[column.place];
        if (is_numeric(role)) notation_.learn(bare_amount(cell), row.line);
        if ((role != Role::expiry && role != Role::date) || leg.has(Role::years)) continue;
        const std::array days{parse_date(cell, false), parse_date(cell, true)};
        for (const int order : {0, 1}) readable.at(order) += days.at(order) ? 1 : 0;
        if (unclear.empty() && days[0] != days[1])
          unclear = fmt::format("line {}: {}", row.line, in_quotes(cell));
      }
    }
  }
  mark_ = notation_.mark(reader);
  if (unclear.empty()) return;
  const std::string order =
      readable[0] == readable[1]
          ? reader.ask("dates", unclear + " could be either date; give dates=day-first or dates=month-first")
          : reader.told("dates");
  day_first_ = order.empty() ? readable[1] > readable[0] : order == "day-first";
  reader.reading.notes.emplace_back(day_first_ ? "dates have the day first" : "dates have the month first");
}

void OptionTable::choose_names(Role quoted, Reader& reader) {
  const Leg& leg = legs_.front();
  std::set<std::size_t> used;
  const auto titles = [&](Role role) {
    std::vector<std::string> all;
    for (const Leg& each : legs_) {
      if (!each.has(role)) continue;
      const auto [place, divisor] = each.columns.at(role);
      used.insert(place);
      const std::string title =
          in_quotes(header_.cells[place]) + (divisor == 1 ? "" : fmt::format(" ÷ {:g}", divisor));
      if (std::ranges::count(all, title) == 0) all.push_back(title);
    }
    return all.empty() ? "" : listed(all);
  };
  const auto add = [&](Role role, const std::string& source) {
    if (source.empty()) return;
    roles_.push_back(role);
    reader.reading.columns.emplace_back(names_.emplace_back(parameter_names().at(role)), source);
  };
  std::optional<Contract> contract;
  for (Index i = first_; i < end_ && leg.has(Role::symbol) && !contract; ++i)
    contract = parse_contract(cells_of(i).cells[leg.columns.at(Role::symbol).place]);
  in_coin_ = contract && contract->in_coin;
  const auto or_symbol = [&](Role role, bool in_symbol) {
    return leg.has(role) || !in_symbol ? titles(role) : "the symbol in " + titles(Role::symbol);
  };
  const auto everywhere = [&](Role role) {
    return std::ranges::all_of(legs_, [&](const Leg& each) { return each.has(role); });
  };

  add(Role::spot, titles(Role::spot));
  add(Role::strike, or_symbol(Role::strike, contract && contract->strike));
  const std::string expiry =
      leg.has(Role::years) ? "" : or_symbol(Role::expiry, contract && contract->expiry);
  const std::string date = expiry.empty()             ? ""
                           : leg.has(Role::date)      ? titles(Role::date)
                           : stated_.contains("date") ? date_text(static_cast<Index>(stated_.at("date")))
                                                      : "";
  add(Role::years,
      date.empty() ? titles(Role::years) : fmt::format("the days from {} to {} ÷ 365", date, expiry));
  add(Role::rate, titles(Role::rate));
  add(Role::dividend, titles(Role::dividend));
  std::vector<std::string> sources{everywhere(quoted) ? titles(quoted) : "",
                                   everywhere(Role::bid) && everywhere(Role::ask)
                                       ? "the mid of " + titles(Role::bid) + " and " + titles(Role::ask)
                                       : "",
                                   titles(Role::last), titles(Role::mark)};
  std::erase(sources, "");
  add(quoted, fmt::to_string(fmt::join(sources, ", or else ")));
  if (leg.side) {
    add(Role::side, legs_.size() == 2 ? "each row gives its call and then its put" : "the titles");
  } else {
    // A column that only happens to hold a C or a P yields to a symbol.
    const bool titled =
        leg.has(Role::side) && !meanings_of(header_.cells[leg.columns.at(Role::side).place]).empty();
    if (contract && !titled) legs_.front().columns.erase(Role::side);
    add(Role::side, or_symbol(Role::side, contract.has_value()));
  }
  if (date.empty()) add(Role::expiry, expiry);

  std::vector<std::string> unused;
  for (std::size_t place = 0; place < header_.cells.size(); ++place) {
    const std::string title = in_quotes(header_.cells[place]);
    if (!used.contains(place) && title != "\"\"" && std::ranges::count(unused, title) == 0)
      unused.push_back(title);
  }
  if (!unused.empty())
    reader.reading.skipped.push_back((unused.size() == 1 ? "the column " : "the columns ") +
                                     listed(unused, "and"));
}

std::optional<Fault> OptionTable::read(Index option, std::span<double> values) const {
  Line line(*this, option);
  const bool ragged = line.fault.has_value();
  for (std::size_t i = 0; i < roles_.size(); ++i) values[i] = ragged ? NAN : line.value(roles_[i]);
  return line.fault;
}

Row OptionTable::row(Index option) const {
  Row row = cells_of(first_ + option / std::ssize(legs_));
  std::set<std::size_t> done;
  for (const Leg& leg : legs_) {
    for (const auto& [role, column] : leg.columns) {
      std::string& cell = row.cells[column.place];
      if (is_numeric(role) && done.insert(column.place).second)
        cell = notation_.plain(cell, mark_).value_or(cell);
    }
  }
  return row;
}

bool OptionTable::shows(const std::string& name) const {
  const Leg& leg = legs_.front();
  return std::ranges::any_of(leg.columns, [&](const auto& column) {
    const auto& [role, where] = column;
    return parameter_names().contains(role) && parameter_names().at(role) == name &&
           !(leg.side && role >= Role::side) && (role != Role::years || where.divisor == 1) &&
           (role != Role::price || !leg.has(Role::bid));
  });
}

std::optional<std::string> OptionTable::near_miss(Role role) const {
  const auto title = std::ranges::find_if(header_.cells, [&](const std::string& each) {
    return hints_at(role, each) && std::ranges::none_of(meanings_of(each), [](const Meaning& meaning) {
             return meaning.side.has_value();
           });
  });
  return title == header_.cells.end() ? std::nullopt : std::optional(*title);
}

bool OptionTable::is_chain() const {
  const Leg& leg = legs_.front();
  return leg.side || leg.has(Role::side) || leg.has(Role::symbol) || leg.has(Role::expiry);
}

Data read_options(Cells cells, Role quoted, Reader& reader) {
  const auto table = std::make_shared<const OptionTable>(std::move(cells), quoted, reader);
  const auto width = std::ssize(table->names());
  if (table->count() > 1 << 20 && 8 * width * table->count() > available_host_memory())
    throw InputError(fmt::format("its {} would not fit in memory",
                                 counted(static_cast<double>(table->count()), "option")));
  Array numbers(ElementType::f64, {table->count(), width});
  for (Index i = 0; i < table->count(); ++i)
    table->read(i, std::span(numbers.writable<double>() + i * width, width));
  Data data = make_data(numbers, table->names());
  data.table = table;
  return data;
}

bool is_option_table(const std::string& start, Role quoted) try {
  Reader reader({{"comments", "true"}, {"decimal", "point"}, {"dates", "day-first"}, {"time_unit", "years"}},
                true);
  const OptionTable table(split_saved(start), quoted, reader);
  return std::ranges::count(table.names(), "strike") > 0 &&
         std::ranges::count(table.names(), parameter_names().at(quoted)) > 0;
} catch (const InputError&) {
  return false;
}

}  // namespace gx::black_scholes
