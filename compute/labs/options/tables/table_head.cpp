#include "compute/labs/options/tables/table_head.h"

#include <regex>
#include <set>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/dates.h"
#include "compute/io/text/notation.h"
#include "compute/io/text/numbers.h"
#include "compute/labs/options/tables/column_names.h"

namespace gx::options {
namespace {

constexpr Index most_title_lines = 1000;
constexpr Index sample_rows = 200;

std::size_t roles_in(const Row& row) {
  std::set<Role> roles;
  for (const std::string& cell : row.cells) {
    if (is_number(cell)) continue;
    if (const auto meanings = meanings_of(cell); !meanings.empty()) roles.insert(meanings.front().role);
  }
  return roles.size();
}

/// NumPy writes a header as the last comment before the rows.
Row heading_comment(const Cells& cells) {
  const Row top = cells.row(0);
  Row row;
  for (Index i = 0; i < cells.comments() && cells.comment(i).line < top.line; ++i) row = cells.comment(i);
  if (row.cells.empty()) return row;
  row.cells[0] = std::string(trimmed(row.cells[0].substr(1)));
  if (row.cells[0].empty() && row.cells.size() > top.cells.size()) row.cells.erase(row.cells.begin());
  return row;
}

/// The row with most of our names, above the first rows of numbers.
TableHead find_header(const Cells& cells) {
  TableHead head;
  std::size_t most = 0;
  for (Index i = 0; i < std::min(cells.size(), most_title_lines); ++i) {
    const Row row = cells.row(i);
    const bool has_numbers = std::ranges::count_if(row.cells, is_number) > 1;
    if (has_numbers && most > 1) break;
    const std::size_t roles = has_numbers && i > 20 ? 0 : roles_in(row);
    if (roles <= most) continue;
    most = roles;
    head = {.header = row, .first = i + 1};
  }
  if (most < 2 && cells.size() > 0 && roles_in(heading_comment(cells)) > 1) return {heading_comment(cells)};
  if (most == 0) throw InputError("no line is a header with names such as spot, strike, years or rate");
  return head;
}

/// A row such as "$, days, %" goes into the titles above it. Returns whether this is one.
bool take_units(const Row& row, Row& header) {
  static const std::regex unit(
      R"([(\[].{1,20}[)\]]|\$|%|€|£|usd|eur|percent|bps?|(day|week|month|year|yr)s?)");
  const auto is_unit = [](const std::string& cell) {
    return cell.size() < 30 && std::regex_match(lowercase(cell), unit);
  };
  const auto units = std::ranges::count_if(row.cells, is_unit);
  if (units == 0 || row.cells.size() > header.cells.size() ||
      units + std::ranges::count_if(row.cells, is_missing) != std::ssize(row.cells))
    return false;
  for (std::size_t i = 0; i < row.cells.size(); ++i)
    header.cells[i] += is_unit(row.cells[i]) ? " " + row.cells[i] : "";
  return true;
}

std::optional<double> stated_date(const std::string& text, Index line, const Reader& reader) {
  DateOrder order;
  order.learn(text, line);
  return parse_date(text, order.is_day_first(reader));
}

std::optional<double> stated_amount(const std::string& text, Index line, char delimiter, Reader reader) {
  Notation notation(delimiter);
  notation.learn(text, line);
  return parse_real(notation.plain(text, notation.mark(reader)).value_or(""));
}

void read_statements(const Row& row, char delimiter, TableHead& head, const Reader& reader) {
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const std::size_t colon = row.cells[i].find_first_of(":=");
    const auto meanings = meanings_of(row.cells[i].substr(0, colon));
    if (colon == std::string::npos || meanings.empty()) continue;
    const Role role = meanings.front().role;
    const std::string text(trimmed(row.cells[i].substr(colon + 1)));
    // Without quotes, 2,764.31 has been cut in two.
    const bool is_cut = i + 1 < row.cells.size() && is_number(row.cells[i + 1]);
    if (role == Role::date) {
      if (const auto day = stated_date(text, row.line, reader)) head.stated.emplace("date", *day);
    } else if ((role == Role::spot || role == Role::last) && !is_cut) {
      if (const auto spot = stated_amount(bare_amount(text), row.line, delimiter, reader))
        head.stated.emplace("spot", *spot);
    }
  }
}

}  // namespace

TableHead find_head(const Cells& cells, Reader& reader) {
  TableHead head = find_header(cells);
  std::vector<std::string>& titles = head.header.cells;
  const auto is_footer = [&](const Row& row) {
    const std::string first = lowercase(row.cells[0]);
    return first == "total" || first == "totals" ||
           (std::ranges::none_of(row.cells, is_number) && 2 * row.cells.size() <= titles.size() + 1);
  };
  head.end = cells.size();
  while (head.end > head.first + 1 && is_footer(cells.row(head.end - 1))) --head.end;
  if (head.end == head.first) throw InputError("the table has a header but no rows");
  reader.skip(cells, 0, head.first - 1, "above the header");
  reader.skip(cells, head.end, cells.size(), "a footer");

  for (Index i = 0; i < head.first - 1; ++i)
    read_statements(head.above = cells.row(i), cells.delimiter(), head, reader);
  if (head.first + 1 < head.end && take_units(cells.row(head.first), head.header)) {
    reader.skip(cells, head.first, head.first + 1, "the columns' units");
    ++head.first;
  }
  for (Index i = head.first; i < std::min(head.end, head.first + sample_rows); ++i)
    head.sample.push_back(cells.row(i));
  // R's write.table has no title for its row names.
  const auto is_wider = [&](const Row& row) { return row.cells.size() == titles.size() + 1; };
  if (cells.first_letter(head.first) == '"' && std::ranges::all_of(head.sample, is_wider))
    titles.insert(titles.begin(), "");
  return head;
}

std::string bare_amount(const std::string& cell) {
  for (const std::string_view sign : {"$", "€", "£", "¥", "₹"}) {
    if (cell.starts_with(sign)) return std::string(trimmed(cell.substr(sign.size())));
    if (cell.ends_with(sign)) return std::string(trimmed(cell.substr(0, cell.size() - sign.size())));
  }
  return cell;
}

}  // namespace gx::options
