#include "compute/io/text/reader.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/parameter_specs.h"
#include "compute/core/text.h"
#include "compute/io/text/notation.h"

namespace gx {
namespace {

struct Question {
  ParameterSpec spec;
  std::vector<ParameterKind> kinds;
};

const std::vector<Question>& questions() {
  using enum ParameterKind;
  static const std::vector<Question> all{
      {reading_choice("header", "Header", "Whether the first row of numbers is a header or a size line.",
                      {"true", "false"}),
       {list, matrix}},
      {reading_choice("row_labels", "Row labels", "Whether the first column numbers or names the rows.",
                      {"true", "false"}),
       {list, matrix}},
      {reading_choice("footer", "Footer", "Whether the last row is a total or another footer.",
                      {"true", "false"}),
       {list, matrix}},
      {reading_choice("comments", "Comments", "Whether rows that start as \"# 1\" does are comments.",
                      {"true", "false"}),
       {list, matrix, table}},
      {reading_choice("decimal", "Decimal mark", "Whether a half is written 0.5 or 0,5.", {"point", "comma"}),
       {list, matrix, table}},
      {reading_choice("dates", "Dates", "Whether 01/02/2025 is in February or in January.",
                      {"day-first", "month-first"}),
       {table}},
      {reading_choice("digits", "Digits",
                      "Whether 101 is three hex digits, three bits, or a byte in decimal.",
                      {"hex", "bits", "decimal"}),
       {hex}}};
  return all;
}

std::string lines_text(Index first, Index last) {
  return first == last ? fmt::format("line {}", first) : fmt::format("lines {} to {}", first, last);
}

}  // namespace

std::string Reader::told(const std::string& setting) const {
  return one_of_several_ || !settings_.contains(setting) ? "" : settings_.at(setting);
}

std::string Reader::ask(const std::string& setting, const std::string& doubt) const {
  if (!settings_.contains(setting)) throw InputError(doubt, setting);
  return settings_.at(setting);
}

bool Reader::decide(const std::string& setting, Belief belief, const std::string& doubt) const {
  if (belief == Belief::doubt)
    return ask(setting, fmt::format("{0}; give {1}=true if so, or else {1}=false", doubt, setting)) == "true";
  return told(setting).empty() ? belief == Belief::yes : told(setting) == "true";
}

void Reader::skip(const Cells& cells, Index first, Index end, std::string_view what) {
  if (first >= end) return;
  const Row row = cells.row(first);
  reading.skipped.push_back(
      fmt::format("{}, {}: {}", lines_text(row.line, cells.row(end - 1).line), what, in_quotes(row)));
}

ParameterSpec reading_choice(const char* name, const char* label, const char* help,
                             std::vector<std::string> choices) {
  choices.insert(choices.begin(), "auto");
  return under(reading_section, choice(name, label, help, std::move(choices)));
}

std::vector<ParameterSpec> reading_parameters(const std::vector<ParameterSpec>& parameters) {
  std::vector<ParameterSpec> specs;
  for (const auto& [spec, kinds] : questions()) {
    if (std::ranges::find_first_of(parameters, kinds, {}, &ParameterSpec::kind) != parameters.end())
      specs.push_back(spec);
  }
  return specs;
}

std::string in_quotes(const Row& row) { return in_quotes(fmt::to_string(fmt::join(row.cells, " "))); }

void settle_comments(Cells& cells, Reader& reader) {
  const Row top = cells.size() > 0 ? cells.row(0) : Row();
  const Row model = cells.size() > 0 ? cells.row(cells.size() / 2) : Row();
  // Where the rows start with numbers, "# 1" can only be a row that was put aside.
  const auto may_be_data = [&](const Row& row) {
    return model.cells.size() > 1 && row.cells.size() == model.cells.size() && row.line > top.line &&
           !is_number(model.cells[0]) && is_number(std::string(trimmed(row.cells[0].substr(1))));
  };
  for (Index i = 0; i < cells.comments(); ++i) {
    const Row row = cells.comment(i);
    if (!may_be_data(row)) continue;
    const std::string doubt = fmt::format("line {} has all the cells of a row, but {} may start a comment",
                                          row.line, in_quotes(row.cells[0]));
    if (!reader.decide("comments", Belief::doubt, doubt)) cells.uncomment(may_be_data);
    break;
  }
  if (cells.comments() == 0) return;
  reader.reading.skipped.push_back(fmt::format("{}, from line {}: {}",
                                               counted(static_cast<double>(cells.comments()), "comment"),
                                               cells.comment(0).line, in_quotes(cells.comment(0))));
}

}  // namespace gx
