#include "compute/labs/primitives/histogram_problem.h"

#include <fmt/format.h>

#include "compute/core/envelope.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"

namespace gx::primitives {
namespace {

/// Round numbers that take in every finite value.
Range range_around(const Array& values, double widest) {
  const Extent extent = Envelope(values, {}).extent(0, values.size());
  if (extent.empty()) return {0, 1};
  const double low = std::clamp(extent.low, -widest, widest);
  const double high = std::clamp(extent.high, -widest, widest);
  const double size = std::max(-low, high);
  if (!is_float(values.type()) && size < 0x1p53) return {low, high + 1};

  const double span = high > low ? std::max(high - low, size * 1e-5) : size;
  const double exponent = span > 1e-30 ? std::floor(std::log10(span)) : 0;
  // Dividing gives 0.3, where multiplying by 0.1 would not.
  const auto multiple = [exponent](double steps) {
    return exponent < 0 ? steps / std::pow(10, -exponent) : steps * std::pow(10, exponent);
  };
  const auto edge = [&](double steps) {
    return values.type() == ElementType::f32 ? static_cast<float>(multiple(steps)) : multiple(steps);
  };
  double first = std::floor(low / multiple(1)) + 1;
  double last = std::floor(high / multiple(1));
  while (edge(first) > low) --first;
  while (edge(last) <= high) ++last;
  return {multiple(first), multiple(last)};
}

Range generated_range(const ValuesProblem& problem) {
  const bool floats = is_float(problem.type);
  if (problem.distribution == Distribution::normal) return floats ? Range{-4, 4} : Range{600, 1400};
  if (problem.distribution == Distribution::ramp) return {1, std::max(1.0, 1.0 * problem.count) + 1};
  if (problem.distribution != Distribution::uniform) return {0, 10};
  if (floats) return {-1, 1};
  if (problem.type == ElementType::u32) return {0, 0x1p32};
  return problem.type == ElementType::i32 ? Range{-0x1p31, 0x1p31} : Range{-0x1p63, 0x1p63};
}

/// The limits as whole numbers of a decimal unit, where there is one: 0.1 and 0.25 are 10 and 25 hundredths.
/// An edge then comes out as the very number that the user would type for it.
struct DecimalLimits {
  explicit DecimalLimits(const HistogramProblem& problem) : lower(problem.lower), upper(problem.upper) {
    for (int decimals = 0; decimals <= 15; ++decimals) {
      const double power = std::pow(10, decimals);
      const double low = std::round(problem.lower * power);
      const double high = std::round(problem.upper * power);
      if (low / power != problem.lower || high / power != problem.upper) continue;
      lower = low;
      upper = high;
      per_unit = power;
      return;
    }
  }

  long double lower;
  long double upper;
  long double per_unit = 1;
};

/// A float's edge is the nearest float, and an integer's is the first integer that is not below it.
Array make_edges(const HistogramProblem& problem, const std::stop_token& stop) {
  const DecimalLimits limits(problem);
  const auto edge = [&](Index i) -> long double {
    if (i == problem.bins) return problem.upper;
    const long double parts = limits.lower * problem.bins + (limits.upper - limits.lower) * i;
    return std::min<long double>(parts / (limits.per_unit * problem.bins), problem.upper);
  };
  const Shape shape{problem.bins + 1};
  if (!is_float(problem.type))
    return tabulate<Index>(shape, stop, [&](Index i) { return std::ceil(edge(i)); });
  return visit_float(problem.type, [&]<class T>(T) {
    // By way of a double, as the user's values came.
    return tabulate<T>(shape, stop, [&](Index i) { return static_cast<double>(edge(i)); });
  });
}

}  // namespace

HistogramProblem::HistogramProblem(Parameters& parameters)
    : ValuesProblem(parameters), bins(static_cast<int>(parameters.integer("bins"))) {
  const double widest = is_float(type) ? widest_float_limit : widest_integer_limit;
  const Range usual = given ? range_around(*given, widest) : generated_range(*this);
  const auto settle = [&](const char* name, double otherwise) {
    if (!parameters.has(name)) parameters.set(name, std::clamp(otherwise, -widest, widest));
    const double limit = parameters.real(name);
    if (std::abs(limit) <= widest) return limit;
    throw InputError(fmt::format("{0} cannot be {1} for integers, which take -{2} to {2}; choose type=f64",
                                 name, limit, widest),
                     name);
  };
  lower = settle("lower", usual.min);
  upper = settle("upper", usual.max);
  if (lower < upper) return;
  const bool both = parameters.entry("lower").given && parameters.entry("upper").given;
  throw InputError(fmt::format("lower={} must be less than upper={}{}", lower, upper,
                               both ? "" : "; give both, since one that is left out follows the values"),
                   parameters.entry("upper").given ? "upper" : "lower");
}

bool HistogramProblem::divides_exactly() const {
  return !is_float(type) && lower == std::trunc(lower) && upper == std::trunc(upper) &&
         std::max(-lower, upper) * bins < 0x1p62;
}

std::string HistogramProblem::title() const {
  return fmt::format("Histogram of {}, in {} from {} up to {}", values_phrase(), counted(bins, "bin"), lower,
                     upper);
}

std::vector<BufferSpec> HistogramProblem::buffers() const {
  BufferSpec values = input_buffer();
  values.overview = false;
  return {values,
          {.type = ElementType::u32, .shape = {bins}, .overview = true},
          {.type = edge_type(), .shape = {bins + 1}, .make = [this](const std::stop_token& stop) {
             return make_edges(*this, stop);
           }}};
}

Cost HistogramProblem::cost() const {
  return {.bytes = static_cast<double>(count * size_of(type) + bins * size_of(ElementType::u32)),
          .items = static_cast<double>(count),
          .item_rate = "elements/s"};
}

std::vector<Output> HistogramProblem::outputs(const Arrays& arrays) const {
  return {array_output("result", arrays[output]), array_output("edges", arrays[edges])};
}

}  // namespace gx::primitives
