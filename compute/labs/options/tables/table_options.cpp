#include "compute/labs/options/tables/table_options.h"

#include <fmt/format.h>

#include <ranges>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/settings.h"
#include "compute/io/text/dates.h"
#include "compute/labs/options/formula/layout.h"

namespace gx::options {
namespace {

double value_of(const Parameters& parameters, const ParameterSpec& spec) {
  return spec.choices.empty() ? parameters.real(spec.name) : parameters.choice<int>(spec.name);
}

bool is_valid(const ParameterSpec& spec, double value) {
  return spec.choices.empty() ? value >= spec.range.min && value <= spec.range.max : value == 0 || value == 1;
}

InputError clash(const std::string& name, std::string_view reason) {
  return InputError(fmt::format("{0} cannot go with options, which {1}; leave {0} out", name, reason), name);
}

}  // namespace

TableOptions::TableOptions(Parameters& parameters, const std::vector<std::string>& names)
    : data_(parameters.data("options")) {
  if (data_.table.has_value()) text_ = std::any_cast<decltype(text_)>(data_.table);
  Reading& reading = parameters.reading("options");
  reading.shape = {count()};
  reading.noun = "option";
  if (!text_) reading.notes.push_back("its columns are " + listed(data_.columns, "and"));

  std::vector<std::string> lacking;
  for (const std::string& name : names) {
    Field& field = fields_.emplace_back(parameters.entry(name).spec, column_named(name));
    if (name == "years" && column_named("expiry")) {
      if (!take_expiries(parameters, field)) lacking.emplace_back("date");
    } else if (!take(parameters, field)) {
      lacking.push_back(name);
    }
  }
  if (!lacking.empty()) {
    std::string examples;
    for (const std::string& name : lacking)
      examples += " " + name + "=" + (name == "date" ? "2025-03-11" : parameters.entry(name).spec->initial);
    throw InputError(fmt::format("options: there is no column named {}; give {}, as in{}", listed(lacking),
                                 lacking.size() == 1 ? "it" : "them", examples),
                     lacking.front());
  }
  if (parameters.has("date") && fields_[years].divisor == 1) {
    reading.notes.emplace_back("date= is not used, since the times come from elsewhere");
    parameters.drop({"date"});
  }
  settle_strike_unit(parameters);
  if (fields_[quoted_price].spec->name == "price") settle_price_unit(parameters);
  find_bad_rows(parameters);
}

std::optional<Index> TableOptions::column_named(const std::string& name) const {
  const auto found = std::ranges::find(data_.columns, name);
  return found == data_.columns.end() ? std::nullopt : std::optional(found - data_.columns.begin());
}

double TableOptions::cell(Index column, Index option) const {
  const Index width = data_.numbers.columns();
  return data_.numbers.at(text_ ? column * width + option : option * width + column);
}

bool TableOptions::is_same_throughout(Index column) const {
  return std::ranges::all_of(std::views::iota(Index{0}, count()),
                             [&](Index i) { return cell(column, i) == cell(column, 0); });
}

bool TableOptions::take_expiries(Parameters& parameters, Field& field) {
  const Index expiry = column_named("expiry").value_or(0);
  if (parameters.entry("years").given) {
    if (!is_same_throughout(expiry)) throw clash("years", "has several expiry dates that need date= instead");
    return take(parameters, field);
  }
  if (!parameters.has("date")) return false;
  field = {field.spec, expiry, static_cast<double>(parse_date(parameters.word("date")).value_or(0)), 365};
  parameters.reading("options").columns.emplace_back(
      "years", fmt::format("the days from {} to the expiry ÷ 365", parameters.word("date")));
  parameters.drop({"years"});
  return true;
}

bool TableOptions::take(Parameters& parameters, Field& field) {
  const std::string& name = field.spec->name;
  const bool given = parameters.entry(name).given;
  if (field.column) {
    if (given &&
        !(is_same_throughout(*field.column) && cell(*field.column, 0) == value_of(parameters, *field.spec)))
      throw clash(name, "gives each option its own");
    parameters.drop({name});
    return true;
  }
  const bool stated = !given && text_ && text_->stated().contains(name);
  if (stated) parameters.set(name, text_->stated().at(name));
  if (!given && !stated) {
    if (name != "dividend" && name != "side") return false;
    refuse_near_miss(*field.spec);
  }
  field.constant = value_of(parameters, *field.spec);
  parameters.reading("options").columns.emplace_back(
      name, parameters.word(name) + (stated  ? ", from above the header"
                                     : given ? ", as given"
                                             : ", since no column has it"));
  return true;
}

void TableOptions::refuse_near_miss(const ParameterSpec& spec) const {
  const bool is_side = spec.name == "side";
  const auto title = text_ ? text_->near_miss(is_side ? Role::side : Role::dividend) : std::nullopt;
  if (!title) return;
  throw InputError(
      fmt::format("options: line {0}: is the column {1} meant for {2}? It should be named {2} and hold {3}. "
                  "If it is not, give {2}={4}",
                  text_->header().line, in_quotes(*title), spec.name,
                  is_side ? "call or put" : "a yearly yield", spec.initial),
      spec.name);
}

void TableOptions::find_bad_rows(Parameters& parameters) {
  const auto refusal = [&](Index i, const std::string& text) {
    return InputError(fmt::format("options: {}, {}", place(i), text), "options");
  };
  // A wrong cell in a book that the user made is for them to mend. An exchange's list is not.
  const bool strict = fields_[volatility].spec->name == "volatility" && !(text_ && text_->is_chain());
  std::vector<bool> bad(count());
  std::vector<Index> in_percent(fields_.size());
  for (Index i = 0; i < count(); ++i) {
    for (std::size_t field = 0; field < fields_.size(); ++field) {
      if (is_valid(*fields_[field].spec, at(field, i))) continue;
      bad[i] = true;
      // Then the column's smaller numbers would be percentages too, and pass unseen.
      if (!percentage_hint(*fields_[field].spec, at(field, i)).empty() && 2 * ++in_percent[field] >= count())
        throw refusal(i, complaint(field, i) + ", or put (%) in the column's title");
    }
    if (const auto cause = bad[i] && strict ? fault(i) : std::nullopt; cause && !cause->is_gap)
      throw refusal(i, cause->text);
  }
  const Index first = std::ranges::find(bad, true) - bad.begin();
  if (first == count()) return;
  const Index total = std::ranges::count(bad, true);
  const std::string cause = fault(first).value_or(Fault()).text;
  if (total == count()) throw refusal(first, cause + (total > 1 ? "; no other row can be used either" : ""));
  parameters.reading("options").notes.push_back(fmt::format("{} cannot be used, the first being {}: {}",
                                                            counted(static_cast<double>(total), "option"),
                                                            place(first), cause));
  bad_ = std::move(bad);
}

double TableOptions::at(std::size_t field, Index option) const {
  const Field& source = fields_[field];
  if (!source.column) return source.constant;
  const double value = cell(*source.column, option);
  return (value - source.constant) / source.divisor * (source.times_spot ? at(spot, option) : 1);
}

std::optional<Array> TableOptions::as_inputs(Index rows, ElementType type) const {
  const auto is_as_read = [&](Index row) {
    return fields_[row].column == row && fields_[row].divisor == 1 && !fields_[row].times_spot;
  };
  const bool same = text_ && !has_bad_rows() && type == data_.numbers.type() &&
                    rows == data_.numbers.rows() &&
                    std::ranges::all_of(std::views::iota(Index{0}, rows), is_as_read);
  return same ? std::optional(data_.numbers) : std::nullopt;
}

std::optional<bool> TableOptions::is_put(Index option) const {
  const auto column = column_named("side");
  return column ? std::optional(cell(*column, option) == 1) : std::nullopt;
}

std::string TableOptions::complaint(std::size_t field, Index option) const {
  const ParameterSpec& spec = *fields_[field].spec;
  const double value = at(field, option);
  if (is_valid(spec, value)) return {};
  if (field == years && value < 0 && !shows(field)) return "it expired before the valuation date";
  if (!spec.choices.empty())
    return fmt::format("column {} is {}; it takes 0 for {} or 1 for {}", spec.name, value, spec.choices[0],
                       spec.choices[1]);
  const std::string hint = percentage_hint(spec, value);
  return fmt::format(
      "column {} {}", spec.name,
      hint.empty() ? fmt::format("is {}; it takes {} ({})", value, spec.expectation(), spec.unit) : hint);
}

std::optional<Fault> TableOptions::fault(Index option) const {
  if (auto unread = text_ ? text_->read(option, [](Index, double) {}) : std::nullopt) return unread;
  for (std::size_t field = 0; field < fields_.size(); ++field) {
    if (std::string text = complaint(field, option); !text.empty()) return Fault{std::move(text)};
  }
  return std::nullopt;
}

std::string TableOptions::place(Index option) const {
  return fmt::format("row {}{}", option + 1, text_ ? fmt::format(" (line {})", text_->row(option).line) : "");
}

std::string TableOptions::reason(Index option) const {
  if (!is_bad(option)) return {};
  return (text_ ? fmt::format("on line {}, ", text_->row(option).line) : "") +
         fault(option).value_or(Fault()).text;
}

Sheet TableOptions::sheet() const {
  if (!text_) return {.rows = count()};
  // A row is split once for all its cells.
  const auto cell = [text = text_, last = std::pair<Index, Row>(-1, {})](Index option,
                                                                         std::size_t column) mutable {
    if (last.first != option) last = {option, text->row(option)};
    return last.second.cells.at(column);
  };
  return {text_->header().cells, count(), cell};
}

bool TableOptions::shows(std::size_t field) const {
  const Field& source = fields_.at(field);
  return text_ && source.divisor == 1 && !source.times_spot && text_->shows(source.spec->name);
}

}  // namespace gx::options
