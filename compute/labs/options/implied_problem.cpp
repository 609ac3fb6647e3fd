#include "compute/labs/options/implied_problem.h"

#include <fmt/format.h>

#include "compute/core/compare_each.h"
#include "compute/core/random.h"
#include "compute/core/text.h"
#include "compute/labs/options/reference.h"

namespace gx::options {
namespace {

double found_in(const ImpliedProblem& problem, const Arrays& arrays, Index index) {
  return arrays[ImpliedProblem::answers].at(implied_volatility * problem.options.stride() + index);
}

/// Nothing if the kernel wrote a number that is no Outcome.
std::optional<Outcome> outcome_in(const ImpliedProblem& problem, const Arrays& arrays, Index index) {
  const double code = arrays[ImpliedProblem::answers].at(implied_outcome * problem.options.stride() + index);
  if (!(code >= 0 && code <= static_cast<double>(lost_in_rounding)) || code != std::trunc(code))
    return std::nullopt;
  return static_cast<Outcome>(code);
}

ExactOption priced_at(const ImpliedProblem& problem, Index index, double at_volatility) {
  Option option = problem.options.option(index);
  option[volatility] = at_volatility;
  return reference(option, problem.options.type);
}

/// The prices that leave no arbitrage.
Range bounds_of(const ExactOption& exact, Quantity side) {
  const double gain = side == call_price ? exact.share - exact.bond : exact.bond - exact.share;
  return {std::max(0.0, gain), side == call_price ? exact.share : exact.bond};
}

/// Whether a quote may go without a volatility for this reason.
bool is_justified(std::optional<Outcome> outcome, const ImpliedProblem& problem, Index index, double price) {
  const ExactOption exact = priced_at(problem, index, 0);
  const auto [lowest, highest] = bounds_of(exact, problem.side(index));
  if (outcome == expired) return problem.options.at(years, index) == 0;
  if (outcome == below_lower_bound) return price < lowest;
  if (outcome == above_upper_bound) return price > highest;
  const Option option = problem.options.option(index);
  const double size = exact.share + exact.bond;
  const double blur = 4 * unit_roundoff(problem.options.type) * size *
                      (4 + (std::abs(option[rate]) + std::abs(option[dividend])) * option[years]);
  const bool far_out = lowest == 0 && std::abs(exact.share - exact.bond) > 2e-3 * size;
  const double underflow = (problem.options.type == ElementType::f32 ? 2e-30 : 2e-290) * std::max(1.0, size);
  return outcome == lost_in_rounding &&
         (std::abs(price - lowest) <= (far_out ? underflow : blur) || std::abs(price - highest) <= blur);
}

// Where vega is small, many volatilities give the same price. So it is the price that must come back.
void check_quote(Comparison& comparison, const ImpliedProblem& problem, const Arrays& arrays, Index index) {
  const double price = problem.price(arrays, index);
  const auto outcome = outcome_in(problem, arrays, index);
  const double found = found_in(problem, arrays, index);
  if (outcome != solved) {
    const bool sound = found == 0 && is_justified(outcome, problem, index, price);
    return comparison.add(index, sound ? price : NAN, price);
  }
  if (!(found >= 0) || problem.options.at(years, index) == 0) return comparison.add(index, NAN, price);
  const ExactOption exact = priced_at(problem, index, found);
  const Expected& repriced = exact.quantities.at(problem.side(index));
  comparison.add(index, repriced.value, price,
                 std::min(repriced.tolerance, exact.rounding.at(problem.side(index))));
}

}  // namespace

ImpliedProblem::ImpliedProblem(Parameters& parameters)
    : options(parameters, {"spot", "strike", "years", "rate", "price", "dividend", "side"}) {}

std::string ImpliedProblem::title() const {
  return fmt::format("Implied volatility of {} in {}", counted(static_cast<double>(options.count), "price"),
                     name_of(options.type));
}

std::vector<BufferSpec> ImpliedProblem::buffers() const {
  // For a random option it is the volatility that is drawn, and its exact price is quoted.
  const auto field = [this](std::size_t row, Index i) {
    if (row != quoted_price || !options.generated) return options.at(row, i);
    return reference(options.option(i), options.type).quantities.at(side(i)).value;
  };
  return {options.buffer(quote_field_count, field),
          {.type = options.type, .shape = {implied_count, options.stride()}}};
}

Cost ImpliedProblem::cost() const {
  return {.bytes = static_cast<double>(options.count * size_of(options.type) * quote_field_count +
                                       options.count * size_of(options.type) * implied_count),
          .items = static_cast<double>(options.count),
          .item_rate = "options/s",
          .headline = Cost::Headline::items};
}

Checker ImpliedProblem::make_checker(const Arrays& /*inputs*/, const std::stop_token& /*stop*/) const {
  return [this](const Arrays& arrays, Allowance, const std::stop_token& stop) {
    const auto compare = [&](Comparison& comparison, Index i) { check_quote(comparison, *this, arrays, i); };
    return compare_each(options.count, 4096, stop, compare)
        .verdict("the quotes or their bounds", "the price that comes back for option");
  };
}

double ImpliedProblem::volatility_at(const Arrays& arrays, Index index) const {
  return !options.is_bad(index) && outcome_in(*this, arrays, index) == solved ? found_in(*this, arrays, index)
                                                                              : NAN;
}

std::string ImpliedProblem::reason(const Arrays& arrays, Index index) const {
  if (options.is_bad(index)) return options.fault(index);
  const auto outcome = outcome_in(*this, arrays, index);
  if (outcome == solved) return {};
  if (outcome == expired) return "at expiry the price does not depend on volatility";
  const auto [lowest, highest] = bounds_of(priced_at(*this, index, 0), side(index));
  if (outcome == below_lower_bound)
    return fmt::format("the price is below the no-arbitrage bound of {:.8g}", lowest);
  if (outcome == above_upper_bound)
    return fmt::format("the price is above the no-arbitrage bound of {:.8g}", highest);
  const double quote = price(arrays, index);
  return fmt::format(
      "the price is too close to the no-arbitrage bound of {:.8g} for {} to resolve a volatility",
      quote - lowest < highest - quote ? lowest : highest, name_of(options.type));
}

std::vector<Output> ImpliedProblem::outputs(const Arrays& arrays) const {
  const auto volatilities = [this, arrays] {
    return visit_float(options.type, [&]<class real>(real) {
      return WithGaps{tabulate<real>({options.count}, {}, [&](Index i) { return volatility_at(arrays, i); })};
    });
  };
  const Remarks reasons{options.count, [this, arrays](Index i) { return reason(arrays, i); }};
  const auto table = [=, this] {
    const auto cell = [reasons, found = volatilities()](Index i, std::size_t column) {
      return column == 0 ? found.text_at(i) : reasons.at(i);
    };
    return options.sheet(arrays[quotes], {.header = {"volatility", "reason"}, .cell = cell});
  };
  return {{"volatility", options.count, volatilities},
          {"reason", options.count, [reasons] { return OutputValue(reasons); }},
          {.name = "table", .value = table, .on_request = true}};
}

}  // namespace gx::options
