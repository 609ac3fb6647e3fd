#include "compute/labs/options/tables/option_table.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "compute/core/errors.h"
#include "compute/core/host_memory.h"
#include "compute/core/text.h"
#include "compute/io/text/dates.h"
#include "compute/labs/options/tables/option_line.h"
#include "compute/labs/options/tables/table_sources.h"

namespace gx::options {
namespace {

bool is_numeric(Role role) { return role <= Role::dividend || role >= Role::volatility; }

std::optional<Contract> first_contract(const TableHead& head, const Leg& leg) {
  for (const Row& row : head.sample) {
    if (!leg.has(Role::symbol) || leg.columns.at(Role::symbol).place >= row.cells.size()) continue;
    if (const auto contract = parse_contract(row.cells[leg.columns.at(Role::symbol).place])) return contract;
  }
  return std::nullopt;
}

}  // namespace

OptionTable::OptionTable(Cells cells, Role quoted, Reader& reader)
    : cells_(std::move(cells)), notation_(cells_.delimiter()) {
  settle_comments(cells_, reader);
  head_ = find_head(cells_, reader);
  legs_ = find_legs(head_, quoted, reader);
  learn_notation(reader);
  const auto contract = first_contract(head_, legs_.front());
  in_coin_ = contract && contract->in_coin;
  roles_ = find_sources(head_, legs_, contract, quoted, reader.reading);
}

std::vector<std::string> OptionTable::names() const {
  std::vector<std::string> names(roles_.size());
  std::ranges::transform(roles_, names.begin(), parameter_for);
  return names;
}

Row OptionTable::cells_of(Index option) const {
  Row row = cells_.row(head_.first + option / std::ssize(legs_));
  row.cells.resize(std::max(row.cells.size(), header().cells.size()));
  return row;
}

void OptionTable::learn_notation(Reader& reader) {
  DateOrder order;
  // Between commas, a decimal comma needs quotes.
  const bool is_plain = cells_.delimiter() == ',' && cells_.text().find('"') == std::string::npos &&
                        !legs_.front().has(Role::expiry) && !legs_.front().has(Role::date);
  for (Index option = 0; option < count() && !is_plain; ++option) {
    const Row row = cells_of(option);
    const Leg& leg = leg_of(option);
    for (const auto& [role, column] : leg.columns) {
      if (is_numeric(role)) notation_.learn(bare_amount(row.cells[column.place]), row.line);
      if ((role == Role::expiry || role == Role::date) && !leg.has(Role::years))
        order.learn(row.cells[column.place], row.line);
    }
  }
  mark_ = notation_.mark(reader);
  day_first_ = order.is_day_first(reader);
  if (order.matters())
    reader.reading.notes.emplace_back(day_first_ ? "dates have the day first" : "dates have the month first");
}

std::optional<Fault> OptionTable::read(Index option, const std::function<void(Index, double)>& take) const {
  Line line(*this, option);
  const bool ragged = line.fault.has_value();
  for (Index i = 0; i < std::ssize(roles_); ++i) take(i, ragged ? NAN : line.value(roles_[i]));
  return line.fault;
}

Row OptionTable::row(Index option) const {
  Row row = cells_of(option);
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
    return parameter_for(role) == name && !(leg.side && role >= Role::side) &&
           (role != Role::years || where.divisor == 1) && (role != Role::price || !leg.has(Role::bid));
  });
}

std::optional<std::string> OptionTable::near_miss(Role role) const {
  const auto is_quote = [](const Meaning& meaning) { return meaning.side.has_value(); };
  const auto title = std::ranges::find_if(header().cells, [&](const std::string& each) {
    return hints_at(role, each) && std::ranges::none_of(meanings_of(each), is_quote);
  });
  return title == header().cells.end() ? std::nullopt : std::optional(*title);
}

bool OptionTable::is_chain() const {
  const Leg& leg = legs_.front();
  return leg.side || leg.has(Role::side) || leg.has(Role::symbol) || leg.has(Role::expiry);
}

Data read_options(Cells cells, Role quoted, Reader& reader) {
  const auto table = std::make_shared<const OptionTable>(std::move(cells), quoted, reader);
  const Shape shape{std::ssize(table->names()), padded(table->count())};
  if (table->count() > 1 << 20 && 8 * element_count(shape) > available_host_memory())
    throw InputError(fmt::format("its {} would not fit in memory",
                                 counted(static_cast<double>(table->count()), "option")));
  Array numbers(ElementType::f64, shape);
  for (Index i = 0; i < shape[1]; ++i) {
    table->read(std::min(i, table->count() - 1),
                [&](Index name, double value) { numbers.writable<double>()[name * shape[1] + i] = value; });
  }
  Data data = make_data(numbers, table->names());
  data.hash +=
      table->count() == shape[1] ? "" : fmt::format("-{}", shape[1] - table->count());  // the padding
  data.table = table;
  return data;
}

bool is_option_table(const std::string& start, Role quoted) try {
  Reader reader({{"comments", "true"}, {"decimal", "point"}, {"dates", "day-first"}, {"time_unit", "years"}},
                true);
  const std::vector<std::string> names = OptionTable(split_saved(start), quoted, reader).names();
  return std::ranges::count(names, "strike") > 0 && std::ranges::count(names, parameter_for(quoted)) > 0;
} catch (const InputError&) {
  return false;
}

}  // namespace gx::options
