#include "compute/labs/options/option_list.h"

#include <fmt/format.h>

#include <cstring>

#include "compute/core/errors.h"
#include "compute/core/parameter_specs.h"
#include "compute/core/random.h"
#include "compute/core/text.h"

namespace gx::options {
namespace {

// The ranges of AMD's BlackScholes sample, for the fields before the dividend.
constexpr std::array<Range, dividend> drawn_ranges{
    {{10, 100}, {10, 100}, {1, 10}, {0.01, 0.05}, {0.01, 0.1}}};

/// "call", or "call_2" if the user has a column of that name.
std::string unused_title(const std::vector<std::string>& header, const std::string& name) {
  std::string title = name;
  for (int copy = 2; std::ranges::count(header, title, lowercase) > 0; ++copy)
    title = fmt::format("{}_{}", name, copy);
  return title;
}

/// A table is priced in f64 unless its file has a type of its own.
ElementType settle_type(Parameters& parameters) {
  if (parameters.has("options") && !parameters.entry("type").given &&
      parameters.data("options").numbers.type() != ElementType::f32)
    parameters.set("type", "f64");
  return type_named(parameters.word("type"));
}

template <Role quoted>
ParameterSpec table_parameter(const char* help) {
  return {.name = "options",
          .label = "Table of options",
          .kind = ParameterKind::table,
          .help = help,
          .columns =
              quoted == Role::price
                  ? std::vector<std::string>{"spot", "strike", "years", "rate", "dividend", "price", "side"}
                  : std::vector<std::string>{"spot", "strike", "years", "rate", "dividend", "volatility"},
          .read_table = [](Cells cells,
                           Reader& reader) { return read_options(std::move(cells), quoted, reader); },
          .recognises = [](const std::string& start) { return is_option_table(start, quoted); }};
}

}  // namespace

std::vector<ParameterSpec> list_parameters(Role quoted, const char* table_help) {
  ParameterSpec table = quoted == Role::price ? table_parameter<Role::price>(table_help)
                                              : table_parameter<Role::volatility>(table_help);
  table.replaces = table.columns;
  table.replaces.insert(table.replaces.end(), {"n", "seed"});
  ParameterSpec count = size_parameter("n", "Random options",
                                       "This many options: spot and strike from 10 to 100, 1 to 10 years, a "
                                       "rate of 1% to 5% and a volatility of 1% to 10%.",
                                       {.range = {1, 0x1p36}, .slider = {1, 0x1p26}});
  count.replaces = table.columns;
  std::erase_if(count.replaces, [](const std::string& name) { return name == "dividend" || name == "side"; });
  const ParameterSpec distribution =
      choice("distribution", "Random inputs",
             "uniform draws each input on its own. amd-sample takes all five from one number, as AMD's "
             "BlackScholes sample does, so that spot always equals strike.",
             {"uniform", "amd-sample"});
  std::vector specs{count, table, under(advanced, distribution), seed_parameter()};
  std::ranges::move(table_parameters(quoted), std::back_inserter(specs));
  return specs;
}

OptionList::OptionList(Parameters& parameters, const std::vector<std::string>& names)
    : type(settle_type(parameters)),
      generated(parameters.has("n") && !parameters.has("options")),
      seed_(parameters.integer("seed")),
      in_step_(parameters.word("distribution") == "amd-sample") {
  if (parameters.has("options")) {
    parameters.derive("n", table_.emplace(parameters, names).count(), "options");
  } else {
    parameters.drop({"date"});
  }
  for (const std::string& name : names) {
    Source& source = rows_.emplace_back(parameters.entry(name).spec);
    if (parameters.has(name))
      source.value = source.spec->choices.empty() ? parameters.real(name) : parameters.choice<int>(name);
  }
  if (parameters.has("n")) count = parameters.integer("n");
  generated ? draw_rows() : parameters.drop({"seed", "distribution"});
  for (const Source& source : rows_) {
    const std::string& name = source.spec->name;
    if (source.drawn && parameters.entry(name).given)
      throw InputError(
          fmt::format("{0} cannot go with n, which gives each option its own; leave {0} out", name), name);
    if (source.drawn) parameters.drop({name});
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

double OptionList::at(std::size_t row, Index index) const {
  const Source& source = rows_[row];
  index = std::min(index, count - 1);
  double value = source.value;
  if (table_ && table_->gives(row))
    value = table_->is_bad(index) ? (row < rate ? 1 : 0) : table_->at(row, index);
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
  const auto make = [=, type = type, length = stride(),
                     own =
                         table_ ? table_->as_inputs(rows, type) : std::nullopt](const std::stop_token& stop) {
    if (own) return *own;
    return visit_float(type, [&]<class real>(real) {
      return tabulate<real>(shape, stop, [&](Index i) { return value(i / length, i % length); });
    });
  };
  return {.type = type, .shape = shape, .make = make};
}

Array OptionList::row_of(const Array& buffer, Index row) const {
  Array values(type, {count});
  std::memcpy(values.writable(), buffer.data() + row * stride() * size_of(type), values.bytes());
  for (Index i = 0; i < count && has_bad_rows(); ++i) {
    if (is_bad(i)) visit_float(type, [&]<class real>(real) { values.writable<real>()[i] = NAN; });
  }
  return values;
}

Sheet OptionList::sheet(const Array& inputs, Sheet results) const {
  const Sheet own = table_ ? table_->sheet() : Sheet();
  std::vector<std::string> header = own.header;
  const std::size_t kept = header.size();
  std::vector<Index> added;
  for (Index row = 0; row < std::ssize(rows_); ++row) {
    if (table_ && table_->shows(row)) continue;
    added.push_back(row);
    header.push_back(unused_title(header, rows_[row].spec->name));
  }
  for (const std::string& name : results.header) header.push_back(unused_title(header, name));

  const auto cell = [=, this, result = std::move(results.cell)](Index index,
                                                                std::size_t column) -> std::string {
    if (column < kept) return own.cell(index, column);
    if (column >= kept + added.size()) return result(index, column - kept - added.size());
    const Index row = added[column - kept];
    const Source& source = rows_[row];
    const double value = is_bad(index) ? table_->at(row, index) : at(row, index);
    if (!source.spec->choices.empty())
      return value == 0 || value == 1 ? source.spec->choices.at(static_cast<std::size_t>(value)) : "";
    if (is_bad(index)) return std::isnan(value) ? "" : fmt::to_string(value);
    return is_shared(row) ? fmt::to_string(source.value) : inputs.text_at(row * stride() + index);
  };
  return {std::move(header), count, cell};
}

}  // namespace gx::options
