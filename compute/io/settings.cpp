#include "compute/io/settings.h"

#include <fmt/format.h>

#include <bit>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/data/data.h"
#include "compute/io/text/dates.h"
#include "compute/io/text/numbers.h"

namespace gx {
namespace {

template <class Item>
const Item& find_named(const std::vector<Item>& items, const std::string& name, const std::string& kind) {
  std::vector<std::string> names;
  for (const Item& item : items) {
    if (item.name == name) return item;
    names.push_back(item.name);
  }
  throw InputError(unknown_name(kind, name, names));
}

InputError refusal(const ParameterSpec& spec, std::string_view text, const std::string& expectation) {
  return InputError(fmt::format("{} cannot be {}; it takes {}", spec.name, in_quotes(text), expectation),
                    spec.name);
}

std::string nearest_allowed(const ParameterSpec& spec, Index value) {
  if (spec.choices.size() <= 4) return spec.expectation();
  const auto above = std::ranges::find_if(
      spec.choices, [&](const std::string& choice) { return std::stoll(choice) > value; });
  const std::vector nearest(above == spec.choices.begin() ? above : above - 1,
                            above == spec.choices.end() ? above : above + 1);
  return fmt::format("one of {} values, the nearest being {}", spec.choices.size(), listed(nearest, "and"));
}

Value parse_quantity(const ParameterSpec& spec, std::string_view text) {
  const auto in_range = [&](double value) { return value >= spec.range.min && value <= spec.range.max; };
  if (spec.kind == ParameterKind::real) {
    const auto real = parse_fraction(text);
    if (real && in_range(*real)) return *real;
    if (const std::string hint = real ? percentage_hint(spec, *real) : ""; !hint.empty())
      throw InputError(fmt::format("{} {}", spec.name, hint), spec.name);
  } else if (const auto integer = parse_integer(text)) {
    if (spec.choices.empty() ? in_range(static_cast<double>(*integer))
                             : std::ranges::count(spec.choices, std::to_string(*integer)) > 0) {
      return *integer;
    }
    if (!spec.choices.empty()) throw refusal(spec, text, nearest_allowed(spec, *integer));
  }
  throw refusal(spec, text, spec.expectation() + (spec.unit.empty() ? "" : " (" + spec.unit + ")"));
}

Value parse_iso_date(const ParameterSpec& spec, const std::string& text) {
  const auto day = parse_date(text);
  if (!day || date_text(*day) != text) throw refusal(spec, text, spec.expectation());
  return text;
}

Reader reader_for(const Experiment& experiment, const Settings& settings) {
  Settings decided;
  int files = 0;
  for (const auto& [name, text] : settings) {
    const ParameterSpec& spec = find_parameter(experiment, name);
    files += spec.is_data() && is_saved(text) ? 1 : 0;
    if (spec.section != reading_section) continue;
    if (const std::string word = to_text(parse_value(spec, text)); word != spec.initial) decided[name] = word;
  }
  return {decided, files > 1};
}

}  // namespace

const Experiment& find_experiment(const std::vector<Experiment>& experiments, const std::string& name) {
  return find_named(experiments, name, "experiment");
}

const ParameterSpec& find_parameter(const Experiment& experiment, const std::string& name) {
  return find_named(experiment.parameters, name, experiment.name + " parameter");
}

std::string percentage_hint(const ParameterSpec& spec, double value) {
  if (!spec.unit.ends_with('%') || !(value / 100 >= spec.range.min && value / 100 <= spec.range.max))
    return {};
  return fmt::format("is {0}, which looks like a percentage; write {1:.12g} or {0}%", value, value / 100);
}

Value parse_value(const ParameterSpec& spec, const std::string& text) {
  if (spec.is_data()) return parse_data(spec, text);
  if (spec.kind == ParameterKind::date) return parse_iso_date(spec, std::string(trimmed(text)));
  if (spec.kind != ParameterKind::choice) return parse_quantity(spec, trimmed(text));
  std::string word = lowercase(trimmed(text));
  if (std::ranges::count(spec.choices, word) == 0) throw refusal(spec, text, spec.expectation());
  return word;
}

std::string integer_text(const ParameterSpec& spec, Index value) {
  const auto bits = static_cast<std::uint64_t>(value);
  const bool as_power = spec.logarithmic && value > 65536 && std::has_single_bit(bits);
  return as_power ? fmt::format("2^{}", std::countr_zero(bits)) : std::to_string(value);
}

Settings parse_settings(const std::vector<std::string>& words) {
  Settings settings;
  for (const std::string& word : words) {
    const auto equals = word.find('=');
    if (equals == std::string::npos) {
      throw InputError(in_quotes(word) + " should be NAME=VALUE; put a value with spaces in quotes");
    }
    const std::string name = word.substr(0, equals);
    if (!settings.emplace(name, word.substr(equals + 1)).second)
      throw InputError(name + " is given twice; keep one", name);
  }
  return settings;
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("^.,:+-_%@/=").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  if (text.find_first_of("\"\\$`!") == std::string::npos) return '"' + text + '"';
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return word + "'";
}

std::string to_text(const Settings& settings) {
  std::vector<std::string> words;
  for (const auto& [name, text] : settings) words.push_back(name + "=" + shell_word(text));
  return fmt::to_string(fmt::join(words, " "));
}

Parameters parse_parameters(const Experiment& experiment, const Settings& settings) {
  const Reader reader = reader_for(experiment, settings);
  std::vector<Parameters::Entry> entries;
  for (const ParameterSpec& spec : experiment.parameters) {
    if (const auto given = settings.find(spec.name); given != settings.end()) {
      const std::string& text = given->second;
      entries.push_back(
          {&spec, spec.is_data() ? parse_data(spec, text, reader) : parse_value(spec, text), true});
    } else {
      entries.push_back({&spec, spec.initial.empty() ? Value() : parse_value(spec, spec.initial), false});
    }
  }
  return Parameters(std::move(entries));
}

Setup make_setup(const Experiment& experiment, Parameters parameters) {
  Setup setup{.experiment = &experiment, .parameters = parameters, .asked = std::move(parameters)};
  setup.problem = experiment.make_problem(setup.parameters);
  const bool has_type = std::ranges::count(experiment.parameters, "type", &ParameterSpec::name) > 0;
  for (const auto& [spec, value, given] : setup.asked.entries()) {
    if (spec->section == reading_section && !given) setup.parameters.drop({spec->name});
    if (has_type && spec->is_data() && setup.parameters.has(spec->name) &&
        setup.parameters.reading(spec->name).type.empty())
      setup.parameters.reading(spec->name).type = setup.parameters.word("type");
  }
  return setup;
}

std::optional<Setup> in_single_precision(const Setup& setup, const std::string& reason) {
  std::vector<Parameters::Entry> entries = setup.asked.entries();
  const auto type = std::ranges::find(entries, "type", [](const auto& entry) { return entry.spec->name; });
  if (type == entries.end() || type->given || setup.parameters.word("type") != "f64") return std::nullopt;
  *type = {type->spec, "f32", true};
  for (Parameters::Entry& entry : entries) {
    if (auto* data = std::get_if<Data>(&entry.value))
      data->reading.notes.push_back("rounded to f32, since " + reason);
  }
  return make_setup(*setup.experiment, Parameters(std::move(entries)));
}

Setup with_groups_up_to(const Setup& setup, Index threads) {
  const auto is_too_large = [&](const Parameters::Entry& entry) {
    const auto* size = std::get_if<Index>(&entry.value);
    return entry.spec->is_group_size && !entry.given && size != nullptr && *size > threads;
  };
  if (std::ranges::none_of(setup.asked.entries(), is_too_large)) return setup;
  std::vector<Parameters::Entry> entries = setup.asked.entries();
  const auto size = std::ranges::find_if(entries, is_too_large);
  *size = {size->spec, threads, true};
  return make_setup(*setup.experiment, Parameters(std::move(entries)));
}

Setup make_setup(const Experiment& experiment, const Settings& settings) {
  return make_setup(experiment, parse_parameters(experiment, settings));
}

}  // namespace gx
