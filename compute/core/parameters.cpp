#include "compute/core/parameters.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/parameter_specs.h"
#include "compute/core/text.h"

namespace gx {

std::string ParameterSpec::expectation() const {
  if (!choices.empty()) return listed(choices);
  switch (kind) {
    case ParameterKind::integer:
      return fmt::format("a whole number from {:.0f} to {:.0f}", range.min, range.max);
    case ParameterKind::real:
      return fmt::format("a number from {:g} to {:g}", range.min, range.max);
    case ParameterKind::date:
      return "a date such as 2025-03-11";
    case ParameterKind::list:
      return "numbers such as 1,2,3, or @FILE";
    case ParameterKind::matrix:
      return "rows such as \"1 2; 3 4\", or @FILE";
    case ParameterKind::table:
      return "@FILE, a table with a header";
    default:
      return "hex digits, bits or @FILE; or for plain bytes, text:WORDS or file:PATH";
  }
}

ParameterSpec seed_parameter() {
  return under(advanced,
               integer_parameter("seed", "Seed",
                                 "Chooses the generated inputs. A seed gives the same ones on every machine.",
                                 {.initial = "1", .range = {0, 0x1p53}, .slider = {1, 100}}));
}

ParameterSpec distribution_parameter() {
  return choice(
      "distribution", "Generated values",
      "uniform: -1 to 1, or an integer type's whole range. normal: 0 ± 1, or 1000 ± 100 for integers. "
      "digits: 0 to 9. ramp: 1, 2, 3 and so on. ones: all 1. A long product gets factors that neither "
      "vanish nor overflow instead.",
      {"uniform", "normal", "digits", "ramp", "ones"});
}

std::string to_text(const Value& value) {
  if (const auto* integer = std::get_if<Index>(&value)) return fmt::to_string(*integer);
  if (const auto* real = std::get_if<double>(&value)) return fmt::to_string(*real);
  if (const auto* word = std::get_if<std::string>(&value)) return *word;
  if (const auto* data = std::get_if<Data>(&value)) return data->hash;
  return {};
}

Array Parameters::data_as(std::string_view name, ElementType type) const {
  try {
    return data(name).numbers.converted(type);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}; change it or the type", name, error.what()), std::string(name));
  }
}

void Parameters::infer_type(const std::vector<ElementType>& types) {
  if (entry("type").given) return;
  const auto misfit = [&](ElementType type) {
    return std::ranges::find_if(entries_, [type](const Entry& each) {
      return std::holds_alternative<Data>(each.value) && !std::get<Data>(each.value).fits(type);
    });
  };
  for (const ElementType type : types) {
    if (misfit(type) == entries_.end()) return set("type", std::string(name_of(type)));
  }
  const Entry& culprit = *misfit(types.back());
  const std::string& rounded = std::get<Data>(culprit.value).rounded;
  throw InputError(fmt::format("{}: no type here holds {} exactly; give type=f64 to have it rounded",
                               culprit.spec->name, rounded.empty() ? "its largest whole number" : rounded),
                   "type");
}

void Parameters::derive(std::string_view name, Index value, std::string_view source) {
  Entry& target = entries_[position(name)];
  if (target.given && integer(name) != value) {
    throw InputError(fmt::format("{0}={1} disagrees with {2}, which makes {0}={3}; leave {0} out", name,
                                 integer(name), source, value),
                     std::string(name));
  }
  target.value = value;
  target.given = true;
}

void Parameters::drop(const std::vector<std::string>& names) {
  for (const auto& name : names) set(name, {});
}

std::string Parameters::key() const {
  std::string key;
  for (const Entry& entry : entries_) key += fmt::format("{}={} ", entry.spec->name, to_text(entry.value));
  return key;
}

std::size_t Parameters::position(std::string_view name) const {
  const auto found =
      std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.spec->name == name; });
  if (found == entries_.end()) throw std::logic_error(fmt::format("{} is not declared", name));
  return found - entries_.begin();
}

}  // namespace gx
