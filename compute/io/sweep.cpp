#include "compute/io/sweep.h"

#include <fmt/format.h>

#include <cmath>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/settings.h"
#include "compute/io/text/numbers.h"

namespace gx {
namespace {

constexpr std::size_t most_points = 100'000;

InputError too_long() {
  return InputError(fmt::format("the sweep has over {} points; take larger steps", most_points));
}

std::vector<std::string> expand_range(const ParameterSpec& spec, std::string_view range) {
  const auto dots = range.find("..");
  const auto colon = std::min(range.find(':', dots), range.size());
  std::string_view step_text = colon < range.size() ? range.substr(colon + 1) : "1";
  const bool multiplies = step_text.starts_with('x');
  step_text.remove_prefix(multiplies ? 1 : 0);
  const double first = parse_number(range.substr(0, dots)).value_or(NAN);
  const double last = parse_number(range.substr(dots + 2, colon - dots - 2)).value_or(NAN);
  const double step = parse_number(step_text).value_or(NAN);
  if (!(std::isfinite(first + last + step) && first <= last &&
        (multiplies ? first > 0 && step > 1 : step > 0))) {
    throw InputError(
        fmt::format("{} cannot sweep {}; write a rising range such as 2^10..2^20:x2 or 0..2:0.25", spec.name,
                    in_quotes(range)),
        spec.name);
  }

  // The slack keeps an end that rounding would push just past `last`.
  const double steps =
      std::floor((multiplies ? std::log(last / first) / std::log(step) : (last - first) / step) + 1e-9);
  if (steps >= most_points) throw too_long();
  std::vector<std::string> points;
  for (int i = 0; i <= steps; ++i) {
    double value = multiplies ? first * std::pow(step, i) : first + i * step;
    if (multiplies && spec.kind == ParameterKind::integer) value = std::round(value);
    if (!multiplies && std::abs(value) < step * 1e-9 && i > 0) value = 0;
    const std::string text = fmt::format("{:.14g}", value);
    if (points.empty() || points.back() != text) points.push_back(text);
  }
  return points;
}

std::vector<Sweep> parse_shapes(const Experiment& experiment, const std::vector<std::string>& names,
                                const std::string& shapes) {
  std::vector<Sweep> sweeps;
  for (const std::string& name : names) {
    const ParameterSpec& spec = find_parameter(experiment, name);
    if (!spec.can_be_swept() || spec.kind == ParameterKind::choice)
      throw InputError(name + " is not a number, so it cannot be part of a shape", name);
    sweeps.push_back({&spec, {}, !sweeps.empty()});
  }
  for (const std::string& shape : split(shapes, ',')) {
    const std::vector<std::string> sizes = split(replaced(lowercase(shape), "×", "x"), 'x');
    if (sizes.size() != names.size()) {
      throw InputError(fmt::format("the shape {} should have {} numbers with an x between them, for {}",
                                   in_quotes(shape), names.size(), listed(names, "and")));
    }
    for (std::size_t i = 0; i < sizes.size(); ++i)
      sweeps[i].values.push_back(parse_value(*sweeps[i].parameter, sizes[i]));
  }
  return sweeps;
}

/// Each point with each of the sweep's values. One in step adds no points, since the sweep before it has.
std::vector<Parameters> crossed(const std::vector<Parameters>& points, const Sweep& sweep) {
  const std::size_t copies = sweep.in_step ? 1 : sweep.values.size();
  if (points.size() * copies > most_points) throw too_long();
  std::vector<Parameters> all;
  for (std::size_t i = 0; i < points.size() * copies; ++i)
    all.emplace_back(points[i / copies]).set(sweep.parameter->name, sweep.values[i % sweep.values.size()]);
  return all;
}

}  // namespace

Sweep parse_sweep(const Experiment& experiment, const std::string& text) {
  const auto [name, values] = *parse_settings({text}).begin();
  Sweep sweep{&find_parameter(experiment, name), {}};
  if (!sweep.parameter->can_be_swept())
    throw InputError(name + " is data, or says how that is read; only a number or a choice can be swept",
                     name);
  for (const std::string& item : split(values, ',')) {
    const bool is_range = item.find("..") != std::string::npos;
    for (const std::string& point : is_range ? expand_range(*sweep.parameter, item) : std::vector{item}) {
      sweep.values.push_back(parse_value(*sweep.parameter, point));
    }
  }
  return sweep;
}

std::string place_in_sweep(const Parameters& parameters, const std::vector<std::string>& swept) {
  Settings place;
  for (const std::string& name : swept) place[name] = parameters.word(name);
  return to_text(place);
}

std::string size_sweep(const ReportSizes& report, const Settings& settings) {
  return fmt::format(fmt::runtime(report.sweep), settings.at(report.size));
}

std::string usual_sweep(const Experiment& experiment, const ParameterSpec& spec) {
  if (spec.name == experiment.report.size) return size_sweep(experiment.report, experiment.report.cpu);
  if (!spec.choices.empty()) return fmt::to_string(fmt::join(spec.choices, ","));
  const auto [low, high] = spec.slider.max > spec.slider.min ? spec.slider : spec.range;
  if (!spec.logarithmic && high - low > 1e6) return {};
  if (spec.logarithmic) return fmt::format("{}..{}:x2", std::max(low, 1.0), std::min(high, 0x1p24));
  const double step = (high - low) / 10;
  return fmt::format("{}..{}:{:g}", low, high, spec.kind == ParameterKind::integer ? std::ceil(step) : step);
}

std::vector<Sweep> parse_sweeps(const Experiment& experiment, const std::vector<std::string>& texts) {
  std::vector<Sweep> sweeps;
  for (const std::string& text : texts) {
    const auto [names, values] = *parse_settings({text}).begin();
    std::ranges::move(names.find(',') == std::string::npos
                          ? std::vector{parse_sweep(experiment, text)}
                          : parse_shapes(experiment, split(names, ','), values),
                      std::back_inserter(sweeps));
  }
  return sweeps;
}

SweepPoints sweep_points(const Experiment& experiment, const Settings& fixed,
                         const std::vector<Sweep>& sweeps) {
  Settings settings = fixed;
  for (const Sweep& sweep : sweeps) {
    const std::string& name = sweep.parameter->name;
    if (std::ranges::count(sweeps, sweep.parameter, &Sweep::parameter) > 1)
      throw InputError(name + " is swept twice; keep one", name);
    if (!settings.emplace(name, to_text(sweep.values.front())).second) {
      throw InputError(name + " is swept and also given; keep one", name);
    }
  }

  std::vector points{parse_parameters(experiment, settings)};
  SweepPoints result;
  for (const Sweep& sweep : sweeps) {
    points = crossed(points, sweep);
    result.swept.push_back(sweep.parameter->name);
    (sweep.in_step ? result.axes.back() : result.axes.emplace_back()).push_back(sweep.parameter->name);
  }
  for (const Parameters& point : points) {
    try {
      Setup setup = make_setup(experiment, point);
      for (const std::string& name : result.swept) {
        if (!setup.parameters.has(name))
          throw InputError(name + " has no effect with these settings, so it cannot be swept", name);
      }
      result.setups.push_back(std::move(setup));
    } catch (const InputError& error) {
      result.invalid.emplace_back(place_in_sweep(point, result.swept), error.what());
      if (result.invalid.size() == points.size()) throw;
    }
  }
  return result;
}

}  // namespace gx
