#include "compute/black_scholes/surface_problem.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/parallel.h"

namespace gx::black_scholes {
namespace {

/// A range around the input's own value, for an axis whose ends were not given.
Range range_around(Field field, double value) {
  const Range limits = field_parameters()[field].range;
  Range range{value - 0.05, value + 0.05};
  if (field == spot || field == strike) range = {0.5 * value, 1.5 * value};
  if (field == years || field == volatility) range = {0, value > 0 ? 2 * value : 1};
  const auto tidy = [](double end) { return std::round(end * 1e12) / 1e12; };
  return {std::max(tidy(range.min), limits.min), std::min(tidy(range.max), limits.max)};
}

Axis read_axis(Parameters& parameters, const std::string& name, const Option& base) {
  const auto field = parameters.choice<Field>(name);
  const ParameterSpec& spec = field_parameters()[field];
  const auto end = [&](const std::string& end_name, double fallback) {
    if (!parameters.has(end_name)) parameters.set(end_name, fallback);
    const double value = parameters.real(end_name);
    if (value >= spec.range.min && value <= spec.range.max) return value;
    throw InputError(fmt::format("{} cannot be {}; {} takes {} ({})", end_name, value, spec.name,
                                 spec.expectation(), spec.unit),
                     end_name);
  };
  const Range around = range_around(field, base.at(field));
  const Range range{end(name + "_min", around.min), end(name + "_max", around.max)};
  if (range.min >= range.max) {
    throw InputError(
        fmt::format("{0}_min is {1}, and must be below {0}_max, which is {2}", name, range.min, range.max),
        name + "_min");
  }
  return {field, range};
}

}  // namespace

SurfaceProblem::SurfaceProblem(Parameters& parameters)
    : type(type_named(parameters.word("type"))),
      base(option_from(parameters)),
      x(read_axis(parameters, "x", base)),
      y(read_axis(parameters, "y", base)),
      resolution(static_cast<int>(parameters.integer("resolution"))),
      wants_put(parameters.word("quantity") == "put") {
  if (x.field == y.field)
    throw InputError(fmt::format("x and y are both {}; choose two different inputs", parameters.word("x")),
                     "y");
}

std::string SurfaceProblem::title() const {
  return fmt::format("{0} price over {1} and {2}, {3}×{3} in {4}", wants_put ? "Put" : "Call",
                     field_names()[x.field], field_names()[y.field], resolution, name_of(type));
}

Option SurfaceProblem::option_at(Index row, Index column) const {
  Option option = base;
  option.at(x.field) = std::lerp(x.range.min, x.range.max, static_cast<double>(column) / (resolution - 1));
  option.at(y.field) = std::lerp(y.range.min, y.range.max, static_cast<double>(row) / (resolution - 1));
  return option;
}

std::vector<BufferSpec> SurfaceProblem::buffers() const {
  const auto make_ends = [this](const std::stop_token&) {
    std::vector<double> values;
    for (const int corner : {0, resolution - 1})
      std::ranges::copy(option_at(corner, corner), std::back_inserter(values));
    return Array::of(values).converted(type);
  };
  return {{.type = type, .shape = {2 * field_count}, .make = make_ends},
          {.type = type, .shape = {resolution, resolution}, .overview = true}};
}

Cost SurfaceProblem::cost() const {
  return {.bytes = static_cast<double>(cells() * size_of(type)),
          .items = static_cast<double>(cells()),
          .item_rate = "options/s",
          .headline = Cost::Headline::items};
}

Checker SurfaceProblem::make_checker(const Arrays& /*inputs*/, const std::stop_token& stop) const {
  std::vector<ExactPrices> exact(cells());
  for_each_chunk(cells(), 4096, stop, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i)
      exact[i] = reference_prices(option_at(i / resolution, i % resolution), type);
  });
  return [this, exact = std::move(exact)](const Arrays& arrays, Index /*sum_depth*/,
                                          const std::stop_token& stop) {
    const auto compare = [&](Comparison& comparison, Index begin, Index end) {
      for (Index i = begin; i < end; ++i) {
        comparison.add(i, arrays[surface].at(i), wants_put ? exact[i].put : exact[i].call,
                       exact[i].tolerance);
      }
    };
    return compare_in_chunks(cells(), 1 << 16, stop, compare).verdict("the reference", "cell");
  };
}

std::vector<Output> SurfaceProblem::outputs(const Arrays& arrays) const {
  return {array_output("surface", arrays[surface])};
}

}  // namespace gx::black_scholes
