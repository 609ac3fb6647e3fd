#include <fmt/format.h>

#include <ranges>
#include <utility>

#include "compute/core/text.h"
#include "compute/io/data/table.h"
#include "compute/io/text/notation.h"
#include "compute/io/text/numbers.h"

namespace gx {
namespace {

using Words = std::span<const std::string>;

/// The rows that are looked at to judge a column.
constexpr Index sample = 1000;

Index numbers_in(Words cells) { return std::ranges::count_if(cells, is_number); }

bool is_whole(const std::string& cell) { return parse_digits(cell).has_value(); }

/// A name, a date or a time. A number in a form that we do not read, such as $1.50, is none of these.
bool is_name(const std::string& cell) {
  if (is_missing(cell) || is_number(cell)) return false;
  const auto initial = static_cast<unsigned char>(cell[0]);
  const bool is_currency = cell.starts_with("€") || cell.starts_with("£") || cell.starts_with("¥");
  return std::isalpha(initial) != 0 || (initial > 127 && !is_currency) || cell.starts_with("# ") ||
         (initial == '#' && is_whole(cell.substr(1))) || cell.find(':') != std::string::npos ||
         std::ranges::count_if(
             cell, [](char letter) { return letter == '-' || letter == '/' || letter == '.'; }) > 1;
}

/// Where they start, if they are whole numbers that count up by one.
std::optional<Index> start_of_count(Words cells) {
  const auto start = cells.empty() ? std::nullopt : parse_digits(cells[0]);
  if (!start || *start < 0 || *start > 9999) return std::nullopt;
  Index expected = *start;
  const bool counts =
      std::ranges::all_of(cells, [&](const std::string& cell) { return parse_digits(cell) == expected++; });
  return counts ? start : std::nullopt;
}

class BodyFinder {
 public:
  BodyFinder(const Cells& cells, bool is_list, Reader& reader)
      : cells_(cells), is_list_(is_list), reader_(reader), body_{0, cells.size()} {
    // The last row with most numbers is surely data.
    for (Index i = std::max<Index>(0, cells.size() - 50); i < cells.size(); ++i) {
      if (Row row = cells.row(i); numbers_in(row.cells) >= numbers_in(model_.cells)) model_ = std::move(row);
    }
  }

  Body find() && {
    drop_titles();
    drop_footer();
    drop_numeric_header();
    drop_columns();
    return body_;
  }

 private:
  [[nodiscard]] std::size_t width() const { return model_.cells.size(); }
  [[nodiscard]] Index height() const { return body_.end - body_.first; }
  [[nodiscard]] bool has_names() const { return width() > 1 && is_name(model_.cells[0]); }

  /// A row of data with a mistyped or missing cell must not pass for a title, or it would vanish.
  [[nodiscard]] bool is_prose(const Row& row) const {
    const std::string& first = row.cells[0];
    const bool worded = is_name(first) || (first.empty() && row.cells.size() > 1) || first == "#" ||
                        first.starts_with('%') || first.starts_with("//");
    const Index numbers = numbers_in(row.cells);
    if (numbers == 0 && row.cells.size() < width() && first.find(' ') != std::string::npos &&
        !is_whole(words_of(first).back()))
      return true;
    return worded && (numbers == 0 || (row.cells.size() != width() && std::cmp_less(numbers, width())));
  }
  [[nodiscard]] bool touches_next(Index row) const {
    return cells_.row(row).line + 1 == cells_.row(row + 1).line;
  }

  [[nodiscard]] std::vector<std::string> column_of(std::size_t place) const {
    std::vector<std::string> column;
    for (Index i = body_.first; i < std::min(body_.end, body_.first + sample); ++i) {
      const Row row = cells_.row(i);
      column.push_back(place < row.cells.size() ? row.cells[place] : "");
    }
    return column;
  }
  /// Whether the rows from there on have a number that is not whole, past their first column if they have
  /// more.
  [[nodiscard]] bool has_fractions(Index from) const {
    return std::ranges::any_of(std::views::iota(from, std::min(body_.end, from + sample)), [&](Index i) {
      return !std::ranges::all_of(Words(cells_.row(i).cells).subspan(width() > 1 ? 1 : 0), is_whole);
    });
  }

  void drop_titles() {
    for (; height() > 1; ++body_.first) {
      Row row = cells_.row(body_.first);
      // Python writes an empty row as two quotes.
      if (header_ && row.cells == std::vector<std::string>{""} && is_prose(cells_.row(body_.first + 1)))
        continue;
      const bool under_header = header_ && header_->cells.size() == width() && header_->line + 1 == row.line;
      if (!is_prose(row) || (under_header && (row.cells.size() == width() || width() == 1))) break;
      const bool short_row = has_names() && numbers_in(row.cells) > 0 && touches_next(body_.first) &&
                             !is_prose(cells_.row(body_.first + 1));
      if (short_row) break;
      header_ = std::move(row);
    }
    if (header_ && header_->cells.size() != width() && header_->cells.size() + 1 != width()) header_.reset();
    reader_.skip(cells_, 0, body_.first - (header_ ? 1 : 0), "a title");
    if (header_)
      reader_.skip(cells_, body_.first - 1, body_.first,
                   header_->cells.size() == width() ? "the header" : "a heading");
  }

  void drop_footer() {
    Index end = body_.end;
    // pandas ends its printouts so.
    const std::vector<std::string> ending = cells_.row(end - 1).cells;
    if (height() > 1 && (ending.back() == "columns]" || std::ranges::count(ending, "dtype:") > 0)) --end;
    for (; end > body_.first + 1 && is_prose(cells_.row(end - 1)); --end) {
      // Right under the numbers, it could be a row that went wrong.
      const Row row = cells_.row(end - 1);
      const bool like_data = row.cells.size() == width() || (has_names() && numbers_in(row.cells) > 0);
      if (like_data && touches_next(end - 2) && !is_prose(cells_.row(end - 2))) break;
    }
    constexpr std::array totals{"total", "totals", "total:", "grand total", "sum", "mean", "average"};
    const Row last = cells_.row(end - 1);
    const bool sums_up = end > body_.first + 1 && std::ranges::count(totals, lowercase(last.cells[0])) > 0;
    const bool among_names = sums_up && is_name(cells_.row(end - 2).cells[0]);
    const Belief belief = among_names ? Belief::doubt : sums_up || end < body_.end ? Belief::yes : Belief::no;
    if (!reader_.decide("footer", belief,
                        fmt::format("line {}, {}, may be a footer that sums up the others", last.line,
                                    in_quotes(last.cells[0]))))
      return;
    if (sums_up || end == body_.end) --end;
    reader_.skip(cells_, end, body_.end, "a footer");
    body_.end = end;
  }

  /// "3 4" above three rows of four numbers, or "9" above nine numbers.
  [[nodiscard]] Belief gives_size(const Row& row) const {
    const std::vector<std::string> words = row.cells.size() == 1 ? words_of(row.cells[0]) : row.cells;
    if (words.empty() || words.size() > 2 || !std::ranges::all_of(words, is_whole)) return Belief::no;
    const Index rows = height() - 1;
    const auto columns = static_cast<Index>(width());
    const Shape size{parse_digits(words.front()).value_or(0), parse_digits(words.back()).value_or(0)};
    const bool is_count = words.size() == 1 && std::min(rows, columns) == 1 && size[0] == rows * columns;
    if (size != Shape{rows, columns} && !is_count) return Belief::no;
    if (row.cells.size() != width() || words.size() != width()) return Belief::yes;
    // In a handful of whole numbers, it is more likely chance.
    return rows * columns > 2 || (rows == 2 && has_fractions(body_.first + 1)) ? Belief::doubt : Belief::no;
  }

  /// pandas numbers columns that have no names, and people name them after years.
  [[nodiscard]] Belief numbers_columns(const Row& row) const {
    const bool has_corner = row.cells.size() > 1 && (row.cells[0].empty() || has_names());
    const Words names = Words(row.cells).subspan(has_corner ? 1 : 0);
    const auto start = start_of_count(names);
    if (row.cells[0].empty()) return has_corner && (start || has_names()) ? Belief::yes : Belief::no;
    if (!start) return Belief::no;
    if (row.cells.size() + 1 == width()) return *start == 0 ? Belief::yes : Belief::no;
    const Row next = cells_.row(body_.first + 1);
    const bool counts_on =
        parse_digits(next.cells[has_corner && next.cells.size() > 1 ? 1 : 0]) == *start + std::ssize(names);
    if (names.size() < 2 || counts_on) return Belief::no;
    const bool likely =
        (*start == 0 && names.size() > 2) || (*start > 1900 && *start < 2100) ||
        (*start <= 1 && names.size() + (*start == 0 ? 1 : 0) > 2 && has_fractions(body_.first + 1));
    return likely ? Belief::doubt : Belief::no;
  }

  void drop_numeric_header() {
    if (height() < 2) return;
    const Row row = cells_.row(body_.first);
    const Belief as_size = gives_size(row);
    const bool has_header = header_ && header_->cells.size() == width();
    if (has_header && as_size != Belief::yes) return;
    const bool is_size = as_size != Belief::no;
    const std::string doubt = fmt::format("line {}, {}, may be {} and not data", row.line, in_quotes(row),
                                          is_size ? "the size of what follows" : "a header");
    if (!reader_.decide("header", is_size ? as_size : numbers_columns(row), doubt)) {
      // So many lists start with a zero that this is only said.
      if (row.cells == std::vector<std::string>{"0"} && has_fractions(body_.first + 1) &&
          reader_.told("header").empty())
        reader_.reading.notes.push_back(fmt::format(
            "the 0 on line {} is taken as data; if it is pandas's header, give header=true", row.line));
      return;
    }
    reader_.skip(cells_, body_.first, body_.first + 1, is_size ? "the size" : "the header");
    if (!is_size) header_ = row;
    ++body_.first;
  }

  /// pandas and R put their index under no name, and people put theirs under one of a few.
  [[nodiscard]] Belief is_titled_index(const Row& header, Words column) const {
    constexpr std::array names{"#", "index", "idx", "id", "row", "no", "no.", "nr", "nr.", "unnamed: 0"};
    const bool is_index = std::ranges::all_of(column, is_whole) || numbers_in(column) < std::ssize(column);
    if (header.cells.size() == width() && header.cells[0].empty())
      return is_index ? Belief::yes : Belief::doubt;
    // In a printout, the header starts further in.
    const bool titled =
        header.cells.size() == width()
            ? std::ranges::count(names, lowercase(header.cells[0])) > 0
            : cells_.first_letter(body_.first) == '"' || start_of_count(header.cells) ||
                  (cells_.first_letter(body_.first - 1) == ' ' && cells_.first_letter(body_.first) != ' ');
    return titled && is_index ? Belief::yes : Belief::no;
  }

  [[nodiscard]] Belief has_row_labels() const {
    const std::vector<std::string> column = column_of(0);
    if (numbers_in(column) == 0 && 2 * std::ranges::count_if(column, is_name) >= std::ssize(column))
      return height() > 1 || header_ ? Belief::yes : Belief::no;
    if (const Belief belief = header_ ? is_titled_index(*header_, column) : Belief::no; belief != Belief::no)
      return belief;
    const auto start = start_of_count(column);
    if (height() < 2 || !start) return Belief::no;
    if (is_list_ && width() == 2 && *start <= 1) return Belief::yes;
    const std::array signs{height() > 2, header_.has_value(), has_fractions(body_.first), *start <= 1};
    return std::ranges::count(signs, true) >= 3 ? Belief::doubt : Belief::no;
  }

  [[nodiscard]] std::string column_name(std::size_t column) const {
    const bool titled = header_ && header_->cells.size() == width() && !header_->cells[column].empty();
    return fmt::format("column {}{}", column + 1,
                       titled ? " (" + in_quotes(header_->cells[column]) + ")" : "");
  }
  void drop_column(std::size_t column, const char* what) {
    reader_.reading.skipped.push_back(column_name(column) + ": " + what);
    body_.columns_left_out.insert(column);
  }

  void drop_columns() {
    if (height() == 0 || width() < 2) return;
    if (reader_.decide("row_labels", has_row_labels(), column_name(0) + " may hold row numbers and not data"))
      drop_column(0, "the rows' labels");
    if (!header_ || header_->cells.size() != width() || numbers_in(model_.cells) == 0) return;
    const std::vector<std::string> titles = header_->cells;
    for (std::size_t column = 1; column < width(); ++column) {
      // A table that pandas has saved twice has an earlier index too.
      if (titles[column] == "Unnamed: 0") {
        drop_column(column, "the rows' labels");
      } else if (is_name(model_.cells[column]) && std::ranges::all_of(column_of(column), is_name)) {
        drop_column(column, "words");
      }
    }
  }

  const Cells& cells_;
  bool is_list_;
  Reader& reader_;
  Body body_;
  Row model_;
  std::optional<Row> header_;
};

}  // namespace

Body find_body(const Cells& cells, bool is_list, Reader& reader) {
  return cells.size() == 0 ? Body() : BodyFinder(cells, is_list, reader).find();
}

}  // namespace gx
