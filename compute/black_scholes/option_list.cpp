#include "compute/black_scholes/option_list.h"

#include <fmt/format.h>

#include <cstring>

#include "compute/core/choice.h"
#include "compute/core/errors.h"
#include "compute/core/random.h"
#include "compute/core/text.h"
#include "compute/io/settings.h"

namespace gx::black_scholes {
namespace {

// The ranges of AMD's BlackScholes sample, for the fields before the dividend.
constexpr std::array<Range, dividend> drawn_ranges{
    {{10, 100}, {10, 100}, {1, 10}, {0.01, 0.05}, {0.01, 0.1}}};

std::string complaint(const ParameterSpec& spec, double value) {
  if (value >= spec.range.min && value <= spec.range.max) return {};
  if (std::string hint = percentage_hint(spec, value); !hint.empty()) return hint;
  return fmt::format("is {}; it takes {} ({})", value, spec.expectation(), spec.unit);
}

void refuse_given(Parameters& parameters, const std::string& name, std::string_view source) {
  if (parameters.entry(name).given) {
    throw InputError(
        fmt::format("{0} cannot go with {1}, which gives each option its own; leave {0} out", name, source),
        name);
  }
  parameters.drop({name});
}

/// "call", or "call_2" if the user has a column of that name.
std::string unused_title(const std::vector<std::string>& header, const std::string& name) {
  std::string title = name;
  for (int copy = 2; std::ranges::count(header, title, lowercase) > 0; ++copy)
    title = fmt::format("{}_{}", name, copy);
  return title;
}

}  // namespace

std::vector<ColumnSpec> market_columns() {
  return {{"spot|s|spotprice|underlying"},
          {"strike|k|strikeprice"},
          {"years|t|time|timetoexpiry"},
          {"rate|r|interestrate|riskfreerate"},
          {"dividend|q|div|dividends|dividendyield|divyield|yield"}};
}

std::vector<ParameterSpec> list_parameters(std::vector<ColumnSpec> columns, const char* table_help) {
  std::vector<std::string> drawn;
  std::vector<std::string> listed{"n", "seed"};
  for (const ColumnSpec& column : columns) {
    const std::string& name = listed.emplace_back(split(column.names, '|').front());
    if (name != "dividend" && column.words.empty()) drawn.push_back(name);
  }
  ParameterSpec distribution =
      choice("distribution", "Random inputs",
             "uniform draws each input on its own. amd-sample takes all five from one number, as AMD's "
             "BlackScholes sample does, so that spot always equals strike.",
             {"uniform", "amd-sample"});
  distribution.section = advanced;
  return {{.name = "n",
           .label = "Random options",
           .help = "This many options: spot and strike from 10 to 100, 1 to 10 years, a rate of 1% to 5% "
                   "and a volatility of 1% to 10%.",
           .range = {1, 0x1p36},
           .slider = {1, 0x1p26},
           .logarithmic = true,
           .replaces = drawn},
          {.name = "options",
           .label = "Table of options",
           .kind = ParameterKind::table,
           .help = table_help,
           .columns = std::move(columns),
           .replaces = listed},
          distribution,
          seed_parameter()};
}

OptionList::OptionList(Parameters& parameters, const std::vector<std::string>& names)
    : type(type_named(parameters.word("type"))),
      generated(parameters.has("n") && !parameters.has("options")),
      seed_(parameters.integer("seed")),
      in_step_(parameters.word("distribution") == "amd-sample") {
  for (const std::string& name : names) {
    const ParameterSpec* spec = parameters.entry(name).spec;
    rows_.push_back({.spec = spec,
                     .value = spec->choices.empty() ? parameters.real(name) : parameters.choice<int>(name)});
  }
  if (parameters.has("options")) {
    table_ = parameters.data("options");
    if (table_.numbers.rows() == 0)
      throw InputError("options: the table has a header but no rows", "options");
    parameters.derive("n", table_.numbers.rows(), "options");
    for (std::size_t row = 0; row < rows_.size(); ++row) take_column(rows_[row], row < dividend);
  }
  if (parameters.has("n")) count = parameters.integer("n");
  generated ? draw_rows() : parameters.drop({"seed", "distribution"});
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (!is_shared(row)) refuse_given(parameters, names[row], generated ? "n" : "options");
  }
}

OptionList::OptionList(ElementType type, Index count, Index seed)
    : type(type), count(count), generated(true), seed_(seed) {
  for (const ParameterSpec& spec : field_parameters()) rows_.push_back({.spec = &spec});
  draw_rows();
}

void OptionList::draw_rows() {
  for (std::size_t row = 0; row < drawn_ranges.size(); ++row) rows_[row].drawn = drawn_ranges.at(row);
}

void OptionList::take_column(Source& source, bool required) const {
  const ParameterSpec& spec = *source.spec;
  const Index column = std::ranges::find(table_.columns, spec.name) - table_.columns.begin();
  if (column == std::ssize(table_.columns)) {
    if (!required) return;
    throw InputError(fmt::format("options: there is no column named {}; the table needs spot, strike, years, "
                                 "rate and {}",
                                 spec.name, rows_[volatility].spec->name),
                     "options");
  }
  for (Index row = 0; row < table_.numbers.rows(); ++row) {
    const double value = table_.numbers.at(row * table_.numbers.columns() + column);
    std::string fault = spec.choices.empty() ? complaint(spec, value) : "";
    if (!spec.choices.empty() && value != 0 && value != 1)
      fault = fmt::format("is {}; it takes 0 for {} or 1 for {}", value, spec.choices[0], spec.choices[1]);
    if (fault.empty()) continue;
    const std::string line = table_.text ? fmt::format(" (line {})", table_.text->at(row + 1).line) : "";
    throw InputError(fmt::format("options: row {}{}, column {} {}", row + 1, line, spec.name, fault),
                     "options");
  }
  source.column = column;
}

double OptionList::at(std::size_t row, Index index) const {
  const Source& source = rows_[row];
  index = std::min(index, count - 1);
  double value = source.value;
  if (source.column) value = table_.numbers.at(index * table_.numbers.columns() + *source.column);
  if (source.drawn) {
    const double share = Random(seed_, in_step_ ? 0 : static_cast<Index>(row)).unit(index);
    // Spelled out, so that every compiler rounds alike.
    value = std::fma(source.drawn->max - source.drawn->min, share, source.drawn->min);
  }
  return rounded_to(type, value);
}

Option OptionList::option(Index index) const {
  Option option{};
  for (std::size_t field = 0; field < field_count; ++field) option.at(field) = at(field, index);
  return option;
}

BufferSpec OptionList::buffer(Index rows, const std::function<double(std::size_t, Index)>& value) const {
  const Shape shape{rows, stride()};
  const auto make = [=, type = type, length = stride()](const std::stop_token& stop) {
    return visit_float(type, [&]<class real>(real) {
      return tabulate<real>(shape, stop, [&](Index i) { return value(i / length, i % length); });
    });
  };
  return {.type = type, .shape = shape, .make = make};
}

Array OptionList::row_of(const Array& buffer, Index row) const {
  Array values(type, {count});
  std::memcpy(values.writable(), buffer.data() + row * stride() * size_of(type), values.bytes());
  return values;
}

Sheet OptionList::sheet(const Array& inputs, Sheet results) const {
  std::vector<std::string> header = table_.text ? table_.text->front().cells : std::vector<std::string>();
  const std::size_t kept = header.size();
  std::vector<Index> added;
  for (Index row = 0; row < std::ssize(rows_); ++row) {
    if (table_.text && rows_[row].column) continue;
    added.push_back(row);
    header.push_back(rows_[row].spec->name);
  }
  for (const std::string& name : results.header) header.push_back(unused_title(header, name));

  const auto cell = [=, this, result = std::move(results.cell)](Index index, std::size_t column) {
    if (column < kept) return table_.text->at(index + 1).cells.at(column);
    if (column >= kept + added.size()) return result(index, column - kept - added.size());
    const Index row = added[column - kept];
    const Source& source = rows_[row];
    if (!source.spec->choices.empty())
      return source.spec->choices.at(static_cast<std::size_t>(at(row, index)));
    return is_shared(row) ? fmt::to_string(source.value) : inputs.text_at(row * stride() + index);
  };
  return {std::move(header), count, cell};
}

}  // namespace gx::black_scholes
