#include "compute/labs/options/surface_problem.h"

#include <fmt/format.h>

#include "compute/core/compare_each.h"
#include "compute/core/errors.h"
#include "compute/core/random.h"
#include "compute/labs/options/reference.h"

namespace gx::options {
namespace {

Option option_from(const Parameters& parameters) {
  Option option{};
  for (std::size_t i = 0; i < field_count; ++i) option.at(i) = parameters.real(field_parameters()[i].name);
  return option;
}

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
      quantity(parameters.choice<Quantity>("quantity")) {
  if (x.field == y.field)
    throw InputError(fmt::format("x and y are both {}; choose two different inputs", parameters.word("x")),
                     "y");
}

std::string SurfaceProblem::title() const {
  return fmt::format("{0} over {1} and {2}, {3}×{3} in {4}", name_of(quantity).label, field_names()[x.field],
                     field_names()[y.field], resolution, name_of(type));
}

Option SurfaceProblem::option_at(Index row, Index column) const {
  Option option = base;
  // Weighted so that a round value between round ends comes out exact.
  const auto along = [last = resolution - 1.0](const Axis& axis, Index step) {
    const auto steps = static_cast<double>(step);
    return std::clamp((axis.range.min * (last - steps) + axis.range.max * steps) / last, axis.range.min,
                      axis.range.max);
  };
  option.at(x.field) = along(x, column);
  option.at(y.field) = along(y, row);
  for (double& input : option) input = rounded_to(type, input);
  return option;
}

std::vector<BufferSpec> SurfaceProblem::buffers() const {
  const Shape shape{field_count, resolution};
  const auto make_axes = [=, this](const std::stop_token& stop) {
    return visit_float(type, [&]<class real>(real) {
      return tabulate<real>(
          shape, stop, [&](Index i) { return option_at(i % resolution, i % resolution).at(i / resolution); });
    });
  };
  return {{.type = type, .shape = shape, .make = make_axes},
          {.type = type, .shape = {resolution, resolution}, .overview = true}};
}

Cost SurfaceProblem::cost() const {
  return {.bytes = static_cast<double>(cells() * size_of(type)),
          .items = static_cast<double>(cells()),
          .item_rate = "options/s",
          .headline = Cost::Headline::items};
}

Index SurfaceProblem::reference_bytes() const { return cells() * static_cast<Index>(sizeof(Expected)); }

Checker SurfaceProblem::make_checker(const Arrays& /*inputs*/, const std::stop_token& stop) const {
  std::vector<Expected> exact(cells());
  for_each_chunk(cells(), 4096, stop, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i)
      exact[i] = reference(option_at(i / resolution, i % resolution), type).quantities.at(quantity);
  });
  return [this, exact = std::move(exact)](const Arrays& arrays, Allowance, const std::stop_token& stop) {
    const auto compare = [&](Comparison& tally, Index i) {
      exact[i].check(tally, i, arrays[surface].at(i), 0);
    };
    return compare_each(cells(), 1 << 14, stop, compare).verdict("the reference", "cell");
  };
}

std::vector<Output> SurfaceProblem::outputs(const Arrays& arrays) const {
  return {array_output("surface", arrays[surface])};
}

}  // namespace gx::options
