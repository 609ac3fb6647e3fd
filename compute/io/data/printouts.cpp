// Matrices as MATLAB, Octave and R print them on the screen.
#include <fmt/format.h>

#include <cmath>
#include <regex>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/data/text_formats.h"
#include "compute/io/text/notation.h"
#include "compute/io/text/numbers.h"

namespace gx {
namespace {

enum class Mark : std::uint8_t { none, name, factor, block, r_row, r_vector };

Mark mark_of(const std::string& line) {
  static const std::vector<std::pair<Mark, std::regex>> patterns{
      {Mark::name,
       std::regex(R"(\w+ =|(>>|>|octave:\d+>)( .*)?|\d+(x|×)\d+ .*([Mm]atrix|vector|array).*|\w+ Matrix)")},
      {Mark::factor, std::regex(R"(1\.0+e[-+]\d+\s+\*)")},
      {Mark::block, std::regex(R"(Columns? \d+( (through|and) \d+)?:?)")},
      {Mark::block, std::regex(R"(\[,\d+\].*)")},
      {Mark::r_row, std::regex(R"(\[\d+,\].*)")},
      {Mark::r_vector, std::regex(R"(\[\d+\] .*)")}};
  const std::string start = line.substr(0, 60);
  const auto found =
      std::ranges::find_if(patterns, [&](const auto& each) { return std::regex_match(start, each.second); });
  return found == patterns.end() ? Mark::none : found->first;
}

/// The rows so far, each on the line where it began, so that messages can name it.
class Joiner {
 public:
  void start_block() {
    if (!lines_of_rows_.empty() && next_ != lines_of_rows_.size()) refuse();
    is_first_ = lines_of_rows_.empty();
    next_ = 0;
  }
  void add(std::size_t line, const std::vector<std::string>& cells) {
    if (is_first_) lines_of_rows_.push_back(line);
    if (next_ == lines_of_rows_.size()) refuse();
    lines_.resize(std::max(lines_.size(), lines_of_rows_[next_] + 1));
    std::string& row = lines_[lines_of_rows_[next_++]];
    for (const std::string& cell : cells)
      row += " " + cell + (std::isfinite(parse_real(cell).value_or(NAN)) ? exponent : "");
  }
  [[nodiscard]] bool has_begun() const { return !lines_.empty(); }
  Cells finish() {
    start_block();
    return {fmt::to_string(fmt::join(lines_, "\n")), ' '};
  }

  /// Of the common factor, as in "e+03". Written after each number, it adds no rounding.
  std::string exponent;

 private:
  [[noreturn]] static void refuse() {
    throw InputError("its blocks of columns differ in their number of rows; is a part of it missing?");
  }

  std::vector<std::string> lines_;
  std::vector<std::size_t> lines_of_rows_;
  std::size_t next_ = 0;
  bool is_first_ = true;
};

bool is_printout(std::string_view text) {
  return std::ranges::any_of(split(text.substr(0, 400), '\n'), [](const std::string& line) {
    const Mark mark = mark_of(line);
    // Of the names, only one such as "2×3 matrix" could not be a plain title.
    return mark == Mark::name ? std::isdigit(static_cast<unsigned char>(line[0])) != 0 : mark != Mark::none;
  });
}

}  // namespace

std::optional<Cells> split_printout(std::string_view text, Reader& reader) {
  if (!is_printout(text)) return std::nullopt;
  const bool from_r = text.substr(0, 400).find('[') != std::string_view::npos;
  reader.reading.format = from_r ? "an R printout" : "a MATLAB or Octave printout";
  Joiner joiner;
  const std::vector<std::string> lines = split(text, '\n');
  for (std::size_t line = 0; line < lines.size(); ++line) {
    std::vector<std::string> cells = words_of(lines[line]);
    if (cells.empty()) continue;
    const Mark mark =
        parse_real(cells.front()) && parse_real(cells.back()) ? Mark::none : mark_of(lines[line]);
    // R may have names in the place of its bracketed numbers.
    const bool names_columns = from_r && mark == Mark::none && std::ranges::none_of(cells, is_number);
    if (mark == Mark::name && joiner.has_begun() && lines[line].ends_with('='))
      throw InputError(fmt::format("line {} starts a second array; keep one", line + 1));
    if (mark == Mark::factor) {
      joiner.exponent = cells[0].substr(cells[0].find('e'));
      reader.reading.notes.push_back(
          fmt::format("every number is multiplied by {}, from line {}", cells[0], line + 1));
    }
    if (mark == Mark::block || mark == Mark::r_vector || names_columns) joiner.start_block();
    if ((mark != Mark::none && mark < Mark::r_row) || names_columns) continue;
    if (from_r) cells.erase(cells.begin());
    joiner.add(line, cells);
  }
  return joiner.finish();
}

}  // namespace gx
