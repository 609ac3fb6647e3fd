// Values as people type them, and as NumPy, PyTorch, MATLAB and C put them in brackets.
#include <fmt/format.h>

#include <regex>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/data/text_formats.h"
#include "compute/io/text/numbers.h"

namespace gx {
namespace {

/// As in "1,5 2,5", where commas and spaces cannot both be what parts the numbers.
bool has_commas_within_numbers(std::string_view line) {
  const std::vector<std::string> words = words_of(line);
  return words.size() > 1 && line.find(',') != std::string_view::npos &&
         std::ranges::all_of(words, [](std::string word) {
           std::ranges::replace(word, ',', '.');
           return !word.starts_with('.') && !word.ends_with('.') && parse_real(word);
         });
}

/// "1,2" is a list, as the manual has it. Nobody writes one as "0,5" or "1,05".
bool has_decimal_commas(std::string_view text, const Reader& reader) {
  static const std::regex lone(R"([-+]?(0,\d*[1-9]\d*|\d+,0\d+))");
  const std::string start(trimmed(text.substr(0, std::min<std::size_t>(text.find_first_of(";\n"), 200))));
  if (!has_commas_within_numbers(start) && !(start == trimmed(text) && std::regex_match(start, lone)))
    return reader.told("decimal") == "comma";
  return reader.ask("decimal", in_quotes(start) +
                                   " could have decimal commas; give decimal=comma if so, or decimal=point "
                                   "if its commas part the numbers") == "comma";
}

Cells split_lines(std::string_view text, bool decimal_commas) {
  const char delimiter = decimal_commas ? '\t' : ',';
  std::string plain;
  for (const std::string& line : split(text, '\n')) {
    std::vector<std::string> cells;
    const auto pieces = split(line, delimiter);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (pieces[i].empty() && i > 0 && i + 1 < pieces.size()) cells.emplace_back();  // a gap, as in "1,,2"
      std::ranges::move(words_of(pieces[i]), std::back_inserter(cells));
    }
    if (!cells.empty()) plain += fmt::format("{}\n", fmt::join(cells, std::string(1, delimiter)));
  }
  return {std::move(plain), delimiter};
}

/// Without prompts, #include lines, and headings such as "Parameter containing:".
std::string_view without_preface(std::string_view text) {
  for (text = trimmed(text); text.find('\n') != std::string_view::npos;) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (!line.starts_with('#') && !line.starts_with(">>>") && !line.ends_with(':')) break;
    text = trimmed(text.substr(line.size()));
  }
  return text;
}

std::string without_c_comments(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with("//")) i = std::min(text.find('\n', i), text.size());
    if (text.substr(i).starts_with("/*"))
      i = std::min(text.find("*/", i + 2), text.size()) + 1;
    else if (i < text.size())
      plain += text[i];
  }
  return plain;
}

/// "1.5f" and "7UL" lose their letters, and "inf" keeps its own.
void blank_c_suffixes(std::string& text) {
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (std::isdigit(static_cast<unsigned char>(text[i - 1])) == 0 && text[i - 1] != '.') continue;
    for (; i < text.size() && std::string_view("fFlLuU").find(text[i]) != std::string_view::npos; ++i)
      text[i] = ' ';
  }
}

/// Turns the ends of rows into line ends, and every other bracket into a space.
void flatten(std::string& text, bool lines_end_rows) {
  int depth = 0;
  for (char& letter : text) {
    const bool opens = letter == '[' || letter == '{';
    const bool closes = letter == ']' || letter == '}';
    depth += opens ? 1 : closes ? -1 : 0;
    if (depth > 2) throw InputError("its brackets go three deep; give a list or a matrix");
    if (opens || (letter == '\n' && !lines_end_rows)) letter = ' ';
    if (closes || letter == ';') letter = '\n';
  }
  if (depth != 0) throw InputError("its brackets do not match; is a part of it missing?");
}

/// C lets "float a[2][3]" have one flat list, and fills a short one with zeros.
Cells shaped_as_declared(Cells cells, const std::string& declaration) {
  static const std::regex extents(R"((\[\s*(\d{0,9})\s*\])?\s*\[\s*(\d{1,9})\s*\]\s*=)");
  std::smatch match;
  if (!std::regex_search(declaration, match, extents) || cells.size() == 0) return cells;
  const Index width = std::stoll(match.str(3));
  const std::vector<std::string> first = cells.row(0).cells;
  const Index count = cells.size() * std::ssize(first);
  const Index rows =
      !match[1].matched ? 1 : parse_digits(match.str(2)).value_or(count / std::max<Index>(width, 1));
  if (count != rows * width || (cells.size() > 1 && cells.size() != rows))
    throw InputError(
        fmt::format("it declares {}×{} numbers, but has {}×{}", rows, width, cells.size(), first.size()));
  if (cells.size() == rows) return cells;
  std::string text;
  for (Index i = 0; i < count; ++i) text += first[i] + ((i + 1) % width == 0 ? '\n' : ',');
  return {std::move(text), ','};
}

}  // namespace

Cells split_typed(std::string_view text, Reader& reader) {
  std::string plain(text);
  flatten(plain, true);
  return split_lines(plain, has_decimal_commas(text, reader));
}

std::optional<Cells> split_bracketed(std::string_view text, bool is_list, Reader& reader) {
  // As in "A = [", "tensor([", and "static const float a[2][3] = {".
  static const std::regex before(
      R"(\s*([A-Za-z_][\w:<>,\s]*(\[[\w\s*]*\]\s*)*=\s*|[\w:<>,\s]*[\w>] \w+\s*)?([\w.]+\(\s*)?([\[{]))");
  static const std::regex after(R"((\s*,\s*\w+=[^=]+)*\s*\)?\s*;?\s*)");
  constexpr std::size_t longest_frame = 300;
  text = without_preface(text);
  if (text.substr(0, 1 << 12).find_first_of("[{") == std::string_view::npos) return std::nullopt;
  const bool in_braces = text.substr(0, 1 << 12).find('{') != std::string_view::npos;
  const std::string whole = in_braces ? without_c_comments(text) : std::string(text);
  const std::size_t open = whole.find(in_braces ? '{' : '[');
  const std::size_t close = whole.rfind(in_braces ? '}' : ']');
  if (open == std::string::npos) return std::nullopt;
  const std::string head(trimmed(std::string_view(whole).substr(0, open + 1)));
  const bool framed = head.size() < longest_frame && std::regex_match(head, before) &&
                      close != std::string::npos && close > open && whole.size() - close < longest_frame &&
                      std::regex_match(whole.substr(close + 1), after);
  const bool bare = head == "[" && whole.find_first_not_of("0123456789.eE+-,;[] \t\n") == std::string::npos;
  if (!framed && !bare) return std::nullopt;

  std::string inside = framed ? whole.substr(open, close + 1 - open) : whole;
  if (inside.find("...") != std::string::npos)
    throw InputError("the printout leaves numbers out, at \"...\"; save the array itself, as CSV or .npy");
  if (in_braces) blank_c_suffixes(inside);
  // NumPy wraps long rows, so between nested brackets a line end means nothing.
  const bool nested = std::ranges::count(inside, in_braces ? '{' : '[') > 1;
  const bool declares_shape = in_braces && std::ranges::count(head, '[') > 1;
  flatten(inside, !nested && !is_list && !declares_shape);
  reader.reading.format = in_braces ? "a C initialiser" : "text in brackets";
  Cells cells = split_lines(inside, false);
  return declares_shape || (in_braces && is_list) ? shaped_as_declared(std::move(cells), head)
                                                  : std::move(cells);
}

bool has_typed_rows(std::string_view text) {
  text = trimmed(text);
  const std::string_view line = text.substr(0, text.find('\n'));
  const auto words = words_of(line.substr(0, line.find(';')));
  return (line.ends_with(';') || line == text) && line.find(';') != std::string_view::npos &&
         words.size() > 1 && parse_real(words.back());
}

}  // namespace gx
