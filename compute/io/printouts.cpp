#include "compute/io/printouts.h"

#include <fmt/format.h>

#include <regex>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/numbers.h"

namespace gx {
namespace {

enum class Mark : std::uint8_t { none, name, factor, block, r_block, r_row, r_vector };

Mark mark_of(const std::string& line) {
  static const std::vector<std::pair<Mark, std::regex>> patterns{
      {Mark::name,
       std::regex(R"(\w+ =|(>>|>|octave:\d+>)( .*)?|\d+(x|×)\d+ .*(matrix|vector|array)|\w+ Matrix)")},
      {Mark::factor, std::regex(R"(1\.0+e[-+]\d+\s+\*)")},
      {Mark::block, std::regex(R"(Columns? \d+( (through|and) \d+)?:?)")},
      {Mark::r_block, std::regex(R"(\[,\d+\].*)")},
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
    lines_[lines_of_rows_[next_++]] += fmt::format(" {}", fmt::join(cells, " "));
  }
  Cells finish() {
    start_block();
    return {fmt::to_string(fmt::join(lines_, "\n")), ' '};
  }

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
  for (const std::string& line : split(text.substr(0, 400), '\n')) {
    const Mark mark = mark_of(line);
    if (mark != Mark::none && mark != Mark::name) return true;
    if (mark == Mark::name && std::isdigit(static_cast<unsigned char>(line[0])) != 0) return true;
  }
  return false;
}

}  // namespace

std::optional<Cells> split_printout(std::string_view text, Reader& reader) {
  if (!is_printout(text)) return std::nullopt;
  reader.reading.format = "a MATLAB or Octave printout";
  Joiner joiner;
  std::string exponent;
  bool begun = false;
  const std::vector<std::string> lines = split(text, '\n');
  for (std::size_t line = 0; line < lines.size(); ++line) {
    std::vector<std::string> cells = words_of(lines[line]);
    if (cells.empty()) continue;
    const Mark mark =
        parse_real(cells.back()) && parse_real(cells.front()) ? Mark::none : mark_of(lines[line]);
    if (mark >= Mark::r_block) reader.reading.format = "an R printout";
    if (mark == Mark::name && begun && lines[line].ends_with('='))
      throw InputError(fmt::format("line {} starts a second array; keep one", line + 1));
    if (mark == Mark::factor) {
      exponent = cells[0].substr(cells[0].find('e'));
      reader.reading.notes.push_back(
          fmt::format("every number is multiplied by {}, from line {}", cells[0], line + 1));
    }
    if (mark == Mark::block || mark == Mark::r_block || mark == Mark::r_vector) joiner.start_block();
    if (mark != Mark::none && mark < Mark::r_row) continue;
    // R's named rows have no brackets.
    if (mark != Mark::none || (reader.reading.format == "an R printout" && !parse_real(cells[0])))
      cells.erase(cells.begin());
    for (std::string& cell : cells) cell += std::isfinite(parse_real(cell).value_or(NAN)) ? exponent : "";
    joiner.add(line, cells);
    begun = true;
  }
  return joiner.finish();
}

}  // namespace gx
