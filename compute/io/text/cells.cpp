#include "compute/io/text/cells.h"

#include <csv.h>
#include <fmt/format.h>

#include <limits>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/notation.h"
#include "compute/io/text/numbers.h"

namespace gx {
namespace {

constexpr std::array<std::pair<char, const char*>, 5> delimiters{
    {{'\t', "tab"}, {';', "semicolon"}, {',', "comma"}, {'|', "bar"}, {' ', "space"}}};

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

/// A spreadsheet's #N/A, or a label such as #1, is not one.
bool is_comment(std::string_view rest) {
  return rest.starts_with('#') &&
         (rest.size() == 1 || std::string_view(" \t\n#").find(rest[1]) != std::string_view::npos);
}

/// Excel's first line, as in "sep=;".
bool names_delimiter(std::string_view text) {
  return text.starts_with("sep=") && text.substr(4).find('\n') == 1;
}

/// The row at the start of some text, which a quoted cell may carry past the end of a line.
struct Split {
  Split(std::string_view text, char delimiter) : in_runs(delimiter == ' ') {
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
    csv_set_delim(&parser, delimiter);
    while (!ended && length <= text.size()) {
      const std::string_view line = first_line(text.substr(length));
      csv_set_blk_size(&parser, std::max(length, line.size()) + 1);
      csv_parse(&parser, line.data(), line.size(), take_cell, end_row, this);
      csv_parse(&parser, "\n", 1, take_cell, end_row, this);
      length += line.size() + 1;
      ++lines;
    }
    // Two quotes alone are a missing value in a single column, not a blank line.
    const bool missing_value = cells.size() == 1 && trimmed(first_line(text)) == "\"\"";
    while (!missing_value && !cells.empty() && cells.back().empty()) cells.pop_back();
  }

  static void take_cell(void* letters, std::size_t count, void* self) {
    auto& split = *static_cast<Split*>(self);
    if (letters == nullptr && split.in_runs) return;
    std::string_view cell = trimmed({static_cast<const char*>(letters), count});
    if (cell.starts_with('\'') && looks_like_formula(cell)) cell.remove_prefix(1);
    split.cells.emplace_back(cell);
  }
  static void end_row(int /*letter*/, void* self) { static_cast<Split*>(self)->ended = true; }

  bool in_runs;
  std::vector<std::string> cells;
  std::size_t length = 0;
  std::uint32_t lines = 0;
  bool ended = false;
};

/// How well a delimiter serves: the numbers that it sets apart, and the cells that are something else.
struct Merit {
  Index numbers = 0;
  Index others = 0;

  [[nodiscard]] auto rank() const { return std::tuple(numbers, others > 0 || numbers > 0, -others); }
};

Merit merit_of(char delimiter, const std::vector<std::string>& lines) {
  Merit merit;
  for (const std::string& line : lines) {
    if (is_comment(line) || line.find(delimiter) == std::string::npos) continue;
    const Split split(line, delimiter);
    const bool parted = split.cells.size() > 1 || (delimiter != ' ' && line.ends_with(delimiter));
    for (const std::string& cell : parted ? split.cells : std::vector<std::string>())
      ++(is_number(cell) ? merit.numbers : merit.others);
  }
  return merit;
}

/// Then any spaces belong to a title.
bool is_mostly_one_column(const std::vector<std::string>& lines) {
  Index lead = 0;
  for (const std::string& line : lines) {
    const std::size_t space = line.find(' ');
    if (is_number(line.substr(0, space))) lead += space == std::string::npos ? 1 : -1;
  }
  return lead > 0;
}

// Titles, notes and footers may hold anything, so the numbers decide.
char find_delimiter(std::string_view text) {
  if (names_delimiter(text)) return text[4];
  constexpr std::size_t sample = 1 << 14;
  std::vector<std::string> lines = split(text.substr(0, sample), '\n');
  if (text.size() > sample)
    std::ranges::move(split(text.substr(text.size() - sample), '\n'), std::back_inserter(lines));
  std::vector<std::pair<char, Merit>> merits;
  for (const auto& [delimiter, name] : delimiters) merits.emplace_back(delimiter, merit_of(delimiter, lines));
  const auto [best, most] = std::ranges::max(merits, {}, [](const auto& each) { return each.second.rank(); });
  // Commas and spaces also stand inside numbers, where they would find more than there are.
  for (const auto& [delimiter, merit] : std::span(merits).first(2)) {
    if (2 * merit.numbers > most.numbers) return delimiter;
  }
  if (best == ' ' && (most.numbers == 0 || is_mostly_one_column(lines))) return ',';
  return most.numbers + most.others > 0 ? best : ',';
}

}  // namespace

Cells::Cells(std::string text, char delimiter) : text_(std::move(text)), delimiter_(delimiter) {
  if (text_.size() > std::numeric_limits<std::uint32_t>::max()) throw InputError("it is too long for text");
  const std::string blanks{delimiter, ' ', '\t', '\r'};
  std::uint32_t line = 1;
  for (std::size_t start = 0; start < text_.size();) {
    const std::string_view rest = std::string_view(text_).substr(start);
    const Place place{static_cast<std::uint32_t>(start), line};
    const std::string_view first = first_line(rest);
    const bool has_cells = !is_comment(rest) && !(start == 0 && names_delimiter(rest));
    // Without a quote, a line is a row, and need not be split yet.
    if (!has_cells || first.find('"') == std::string_view::npos) {
      if (is_comment(rest)) comments_.push_back(place);
      if (has_cells && first.find_first_not_of(blanks) != std::string_view::npos) rows_.push_back(place);
      start += first.size() + 1;
      ++line;
      continue;
    }
    const Split split(rest, delimiter);
    if (!split.ended) throw InputError(fmt::format("line {} opens a quote that is never closed", line));
    if (!split.cells.empty()) rows_.push_back(place);
    start += split.length;
    line += split.lines;
  }
}

Row Cells::row(Index index) const {
  const Place place = rows_.at(index);
  return {place.line, Split(std::string_view(text_).substr(place.start), delimiter_).cells};
}

Row Cells::comment(Index index) const { return line_at(comments_.at(index)); }

Row Cells::line_at(Place place) const {
  return {place.line, Split(first_line(std::string_view(text_).substr(place.start)), delimiter_).cells};
}

void Cells::uncomment(const std::function<bool(const Row&)>& is_data) {
  const auto data =
      std::ranges::stable_partition(comments_, [&](Place place) { return !is_data(line_at(place)); });
  rows_.insert(rows_.end(), data.begin(), data.end());
  comments_.erase(data.begin(), data.end());
  std::ranges::sort(rows_, {}, &Place::start);
}

std::string Cells::format() const {
  const auto* known = std::ranges::find(delimiters, delimiter_, &std::pair<char, const char*>::first);
  const bool one_column = size() == 0 || row(size() / 2).cells.size() == 1;
  return one_column || known == delimiters.end() ? "text" : std::string(known->second) + "-separated text";
}

bool looks_like_formula(std::string_view cell) {
  cell = trimmed(cell.substr(std::min(cell.find_first_not_of('\''), cell.size())));
  if (cell.size() < 2 || cell.find_first_of("=+-@") != 0) return false;
  std::string number(cell);
  std::ranges::replace(number, ',', '.');
  return !parse_real(number);
}

Cells split_saved(std::string text) {
  const char delimiter = find_delimiter(text);
  return {std::move(text), delimiter};
}

}  // namespace gx
