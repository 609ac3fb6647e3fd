#include "compute/black_scholes/options_problem.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/random.h"
#include "compute/core/text.h"

namespace gx::black_scholes {
namespace {

// The ranges of AMD's BlackScholes sample. The dividend is never drawn.
constexpr std::array<Range, field_count> drawn_ranges{
    {{10, 100}, {10, 100}, {1, 10}, {0.01, 0.05}, {}, {0.01, 0.1}}};

Index column_of(const Data& table, std::size_t field) {
  return std::ranges::find(table.columns, field_parameters()[field].name) - table.columns.begin();
}

void check_column(const Data& table, std::size_t field) {
  const ParameterSpec& spec = field_parameters()[field];
  const Index column = column_of(table, field);
  if (column == std::ssize(table.columns)) {
    throw InputError(
        fmt::format(
            "options: there is no column named {}; the table needs spot, strike, years, rate and volatility",
            spec.name),
        "options");
  }
  for (Index row = 0; row < table.numbers.rows(); ++row) {
    const double value = table.numbers.at(row * table.numbers.columns() + column);
    if (value >= spec.range.min && value <= spec.range.max) continue;
    throw InputError(fmt::format("options: row {}, column {} is {}; it takes {} ({})", row + 1, spec.name,
                                 value, spec.expectation(), spec.unit),
                     "options");
  }
}

void refuse_given(Parameters& parameters, const std::string& name, std::string_view source) {
  if (parameters.entry(name).given) {
    throw InputError(
        fmt::format("{0} cannot go with {1}, which gives each option its own; leave {0} out", name, source),
        name);
  }
  parameters.drop({name});
}

}  // namespace

OptionsProblem::OptionsProblem(Parameters& parameters)
    : type(type_named(parameters.word("type"))),
      single(option_from(parameters)),
      seed(parameters.integer("seed")) {
  if (parameters.has("options")) {
    table = parameters.data("options");
    shared_dividend = column_of(*table, dividend) == std::ssize(table->columns);
    if (table->numbers.rows() == 0)
      throw InputError("options: the table has a header but no rows", "options");
    parameters.derive("n", table->numbers.rows(), "options");
  }
  generated = !table && parameters.has("n");
  if (!generated) parameters.drop({"seed"});
  if (!parameters.has("n")) return;

  count = parameters.integer("n");
  for (std::size_t field = 0; field < field_count; ++field) {
    if (field == dividend && shared_dividend) continue;
    if (table) check_column(*table, field);
    refuse_given(parameters, field_parameters()[field].name, table ? "options" : "n");
  }
}

std::string OptionsProblem::title() const {
  return fmt::format("Black-Scholes prices of {} in {}", counted(static_cast<double>(count), "option"),
                     name_of(type));
}

std::vector<BufferSpec> OptionsProblem::buffers() const {
  std::vector<BufferSpec> specs;
  for (std::size_t field = 0; field < field_count; ++field) {
    const bool shared = field == dividend && shared_dividend;
    const Shape shape{shared ? 1 : count};
    const auto value = [=, this, column = table ? column_of(*table, field) : 0,
                        random = Random(seed, static_cast<Index>(field))](Index i) {
      if (table && !shared) return table->numbers.at(i * table->numbers.columns() + column);
      if (!generated || shared) return single.at(field);
      const auto [low, high] = drawn_ranges.at(field);
      return std::fma(high - low, random.unit(i), low);  // spelled out, so that every compiler rounds alike
    };
    const auto make = [=, this](const std::stop_token& stop) {
      return type == ElementType::f32 ? tabulate<float>(shape, stop, value)
                                      : tabulate<double>(shape, stop, value);
    };
    specs.push_back({.type = type, .shape = shape, .make = make});
  }
  specs.insert(specs.end(), 2, {.type = type, .shape = {count}});
  return specs;
}

Cost OptionsProblem::cost() const {
  return {.bytes = static_cast<double>(count * size_of(type) * (shared_dividend ? 7 : 8)),
          .items = static_cast<double>(count),
          .item_rate = "options/s",
          .headline = Cost::Headline::items};
}

Option OptionsProblem::option(const Arrays& arrays, Index index) const {
  Option values{};
  for (std::size_t field = 0; field < field_count; ++field) {
    values.at(field) = arrays[field].at(field == dividend && shared_dividend ? 0 : index);
  }
  return values;
}

Checker OptionsProblem::make_checker(const Arrays& inputs, const std::stop_token& stop) const {
  std::vector<ExactPrices> exact(count);
  for_each_chunk(count, 4096, stop, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) exact[i] = reference_prices(option(inputs, i), type);
  });
  return [this, exact = std::move(exact)](const Arrays& arrays, Index /*sum_depth*/,
                                          const std::stop_token& stop) {
    const auto compare = [&](Comparison& comparison, Index begin, Index end) {
      for (Index i = begin; i < end; ++i) {
        comparison.add(i, arrays[calls].at(i), exact[i].call, exact[i].tolerance);
        comparison.add(i, arrays[puts].at(i), exact[i].put, exact[i].tolerance);
      }
    };
    return compare_in_chunks(count, 1 << 16, stop, compare).verdict("the reference", "a price of option");
  };
}

std::vector<Output> OptionsProblem::outputs(const Arrays& arrays) const {
  return {array_output("call", arrays[calls]), array_output("put", arrays[puts])};
}

}  // namespace gx::black_scholes
