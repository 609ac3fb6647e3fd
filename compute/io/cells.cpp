#include "compute/io/cells.h"

#include <fmt/format.h>

#include <regex>
#include <sstream>

#include "compute/core/errors.h"
#include "compute/core/host_memory.h"
#include "compute/core/text.h"
#include "compute/io/numbers.h"

namespace gx {
namespace {

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

/// A spreadsheet's #N/A, or a label such as #1, is not one.
bool is_comment(std::string_view rest) {
  return rest.starts_with('#') &&
         (rest.size() == 1 || std::string_view(" \t\n#").find(rest[1]) != std::string_view::npos);
}

/// Excel's first line, as in "sep=;".
bool names_delimiter(std::string_view text) {
  return text.starts_with("sep=") && text.substr(4).find('\n') == 1;
}

/// As in "1,5 2,5", where no comma has a space beside it.
bool has_commas_within_numbers(const std::string& line) {
  const std::vector<std::string> words = words_of(line);
  return words.size() > 1 && std::ranges::all_of(words, [](std::string word) {
           std::ranges::replace(word, ',', '.');
           return !word.starts_with('.') && !word.ends_with('.') && parse_real(word);
         });
}

/// What lies in the brackets of "[1 2]", "A = [1 2];" or "array([1, 2], dtype=int32)", with them.
std::optional<std::string_view> bracketed(std::string_view text) {
  static const std::regex frame(R"(\s*(\w+\s*=\s*)?([\w.]+\(\s*)?\[\](\s*,\s*\w+=[\w.':]+)*\s*\)?\s*;?\s*)");
  const std::size_t open = text.find('[');
  const std::size_t close = text.rfind(']');
  if (open > 100 || close == std::string_view::npos || close < open || text.size() - close > 100)
    return std::nullopt;
  if (!std::regex_match(std::string(text.substr(0, open + 1)).append(text.substr(close)), frame))
    return std::nullopt;
  return text.substr(open, close + 1 - open);
}

void require_room_for_cells(std::string_view text) {
  constexpr double bytes_for_each = 200;  // a row, its copies and its number
  const auto cells = static_cast<double>(std::ranges::count_if(
      text, [](char letter) { return letter == '\n' || letter == ',' || letter == ';' || letter == '\t'; }));
  if (cells > 1e5 && cells * bytes_for_each > static_cast<double>(available_host_memory()))
    throw InputError(fmt::format("its {} would not fit in memory as text; use .npy", counted(cells, "cell")));
}

// Titles come first and may hold anything, so the last lines decide.
char find_delimiter(std::string_view text) {
  if (names_delimiter(text)) return text[4];
  const auto lines = split(text.substr(text.size() - std::min<std::size_t>(text.size(), 1 << 16)), '\n');
  std::string unquoted;
  for (auto line = lines.rbegin(); line != lines.rend() && unquoted.empty(); ++line) {
    if (is_comment(*line)) continue;
    bool quoted = false;
    for (const char letter : *line) {
      if (letter == '"') quoted = !quoted;
      if (!quoted) unquoted += letter;
    }
  }
  if (unquoted.find('\t') == std::string::npos && has_commas_within_numbers(unquoted)) return ' ';
  for (const char delimiter : {'\t', ';', ',', '|', ' '}) {
    if (unquoted.find(delimiter) != std::string::npos) return delimiter;
  }
  return ',';
}

/// Reads one row from `position`, which a quoted cell may carry past the end of a line.
Row read_row(std::string_view text, char delimiter, std::size_t& position, Index& line) {
  Row row{line, {""}};
  bool quoted = false;
  for (; position < text.size() && (quoted || text[position] != '\n'); ++position) {
    const char letter = text[position];
    std::string& cell = row.cells.back();
    line += letter == '\n' ? 1 : 0;
    if (letter == '"' && quoted && text.substr(position + 1).starts_with('"')) {
      cell += text[++position];
    } else if (letter == '"' && (quoted || trimmed(cell).empty())) {
      quoted = !quoted;
    } else if (letter != delimiter || quoted) {
      cell += letter;
    } else if (delimiter != ' ' || !cell.empty()) {
      row.cells.emplace_back();
    }
  }
  if (quoted) throw InputError(fmt::format("line {} opens a quote that is never closed", row.line));
  for (std::string& cell : row.cells) {
    cell = std::string(trimmed(cell));
    if (cell.starts_with('\'') && looks_like_formula(cell)) cell.erase(0, 1);
  }
  // Two quotes alone are a missing value in a single column, not a blank line.
  const bool missing_value = row.cells.size() == 1 && text.substr(0, position).ends_with("\"\"");
  while (!missing_value && !row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
  return row;
}

}  // namespace

bool looks_like_formula(std::string_view cell) {
  cell = trimmed(cell.substr(std::min(cell.find_first_not_of('\''), cell.size())));
  if (cell.size() < 2 || cell.find_first_of("=+-@") != 0) return false;
  std::string number(cell);
  std::ranges::replace(number, ',', '.');
  return !parse_real(number);
}

Cells split_typed(std::string_view text) {
  std::string plain(bracketed(text).value_or(text));
  // NumPy wraps long rows, so between nested brackets a line end means nothing.
  const bool nested = std::ranges::count(plain, '[') > 1;
  int depth = 0;
  for (char& letter : plain) {
    depth += letter == '[' ? 1 : letter == ']' ? -1 : 0;
    if (depth > 2) throw InputError("its brackets go three deep; give a list or a matrix");
    if (letter == '[' || (nested && letter == '\n')) letter = ' ';
    if (letter == ']' || letter == ';') letter = '\n';
  }

  if (depth != 0) throw InputError("its brackets do not match; is a part of it missing?");

  Cells cells;
  for (const std::string& line : split(plain, '\n')) {
    Row row{std::ssize(cells.rows) + 1, {}};
    const auto pieces = split(line, ',');
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (pieces[i].empty() && i > 0 && i + 1 < pieces.size())
        row.cells.emplace_back();  // a gap, as in "1,,2"
      std::ranges::move(words_of(pieces[i]), std::back_inserter(row.cells));
    }
    if (!row.cells.empty()) cells.rows.push_back(std::move(row));
  }
  return cells;
}

Cells split_saved(std::string_view text) {
  require_room_for_cells(text);
  const char delimiter = find_delimiter(text);
  const std::string_view content = trimmed(text);
  const auto first_line = std::string(content.substr(0, content.find('\n')));
  const auto first_words = words_of(first_line.substr(0, first_line.find(';')));
  const bool matlab_rows = (first_line.ends_with(';') || first_line == content) &&
                           first_line.find(';') != std::string::npos && first_words.size() > 1 &&
                           parse_real(first_words.back());
  if (content.starts_with('[') || bracketed(content) || matlab_rows) return split_typed(text);

  Cells cells{.delimiter = delimiter};
  Index line = 1;
  for (std::size_t position = 0; position < text.size(); ++position, ++line) {
    if (is_comment(text.substr(position)) || (position == 0 && names_delimiter(text))) {
      const std::size_t end = std::min(text.find('\n', position), text.size());
      if (cells.rows.empty())
        cells.heading_comment = {line,
                                 split(trimmed(text.substr(position + 1, end - position - 1)), delimiter)};
      position = end;
    } else if (Row row = read_row(text, delimiter, position, line); !row.cells.empty()) {
      cells.rows.push_back(std::move(row));
    }
  }
  return cells;
}

}  // namespace gx
