#include "compute/labs/options/options_problem.h"

#include <fmt/format.h>

#include "compute/core/compare_each.h"
#include "compute/core/host_memory.h"
#include "compute/core/random.h"
#include "compute/core/text.h"
#include "compute/labs/options/reference.h"

namespace gx::options {
namespace {

constexpr Index chunk = 4096;
/// A larger reference is worked out again for each check, unless the host has ample room for it.
constexpr Index largest_kept_bytes = Index{1} << 31;
/// A table's would take ten times its file.
constexpr Index largest_kept_for_table = Index{1} << 22;

class PriceChecker {
 public:
  PriceChecker(const OptionsProblem& problem, const std::stop_token& stop)
      : problem_(problem), kept_(problem.reference_bytes() / sizeof(Expected)) {
    for_each_chunk(kept_.empty() ? 0 : problem.options.count, chunk, stop, [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i)
        std::copy_n(exact(i).quantities.begin(), problem.value_rows(), &kept_[i * problem.value_rows()]);
    });
  }

  /// The Greeks have other units, so they show in the verdict only if they are wrong.
  Verdict operator()(const Arrays& arrays, Allowance allowance, const std::stop_token& stop) const {
    const auto compare = [&](int first, int last) {
      return compare_each(problem_.options.count, chunk, stop, [&](Comparison& tally, Index i) {
        check(tally, arrays, i, first, last, allowance.approximation);
      });
    };
    Verdict prices = compare(0, price_count).verdict("the reference", "a price of option");
    if (!prices.passed || !problem_.greeks) return prices;
    const Verdict greeks = compare(price_count, quantity_count).verdict("the reference", "a Greek of option");
    return greeks.passed ? prices : greeks;
  }

 private:
  [[nodiscard]] ExactOption exact(Index i) const {
    return reference(problem_.options.option(i), problem_.options.type);
  }

  void check(Comparison& tally, const Arrays& arrays, Index i, int first, int last,
             double approximation) const {
    const ExactOption fresh = kept_.empty() ? exact(i) : ExactOption();
    const Expected* expected = kept_.empty() ? fresh.quantities.data() : &kept_[i * problem_.value_rows()];
    for (int quantity = first; quantity < last; ++quantity) {
      const double actual = problem_.value(arrays, static_cast<Quantity>(quantity), i);
      tally.first_cell = quantity * problem_.options.stride();
      if (quantity < price_count && actual < 0) {
        tally.add(i, actual, expected[quantity].value);
      } else {
        expected[quantity].check(tally, i, actual, approximation);
      }
    }
  }

  const OptionsProblem& problem_;
  std::vector<Expected> kept_;
};

}  // namespace

OptionsProblem::OptionsProblem(Parameters& parameters)
    : options(parameters, field_names()),
      greeks(parameters.word("greeks") == "true"),
      block_size(static_cast<int>(parameters.integer("block_size"))) {}

std::string OptionsProblem::title() const {
  return fmt::format("Black-Scholes prices{} of {} in {}", greeks ? " and Greeks" : "",
                     counted(static_cast<double>(options.count), "option"), name_of(options.type));
}

std::vector<BufferSpec> OptionsProblem::buffers() const {
  return {options.buffer(input_rows(), [this](std::size_t row, Index i) { return options.at(row, i); }),
          {.type = options.type, .shape = {value_rows(), options.stride()}}};
}

Cost OptionsProblem::cost() const {
  return {.bytes = static_cast<double>(options.count * size_of(options.type) * (input_rows() + value_rows())),
          // The textbook's operations, with a root, an exponential, a logarithm or N(x) counted as one.
          .flops = static_cast<double>(options.count) * (greeks ? 51 : 27),
          .items = static_cast<double>(options.count),
          .item_rate = "options/s",
          .headline = Cost::Headline::items};
}

Checker OptionsProblem::make_checker(const Arrays& /*arrays*/, const std::stop_token& stop) const {
  return PriceChecker(*this, stop);
}

Index OptionsProblem::reference_bytes() const {
  const Index bytes = options.count * value_rows() * static_cast<Index>(sizeof(Expected));
  if (!options.generated) return bytes <= largest_kept_for_table ? bytes : 0;
  return bytes <= largest_kept_bytes || bytes <= available_host_memory() / 16 ? bytes : 0;
}

// As a share of the larger of spot and strike, like the stated accuracy.
std::optional<Array> OptionsProblem::drift(const Arrays& arrays, const std::stop_token& stop) const {
  return tabulate<double>({std::min<Index>(options.count, 1 << 16)}, stop, [&](Index i) {
    const Option option = options.option(i);
    const double error =
        value(arrays, call_price, i) - reference(option, options.type).quantities[call_price].value;
    return error / std::max(option[spot], option[strike]);
  });
}

std::vector<Output> OptionsProblem::outputs(const Arrays& arrays) const {
  std::vector<std::string> names = quantity_names();
  names.resize(value_rows());
  std::vector<Output> outputs;
  for (const std::string& name : names) {
    outputs.push_back({name, options.count, [this, arrays, row = std::ssize(outputs)] {
                         const Array list = options.row_of(arrays[values], row);
                         return options.has_bad_rows() ? OutputValue(WithGaps{list}) : list;
                       }});
  }
  const Remarks reasons{options.count, [this](Index i) { return options.fault(i); }};
  if (options.has_bad_rows())
    outputs.push_back(
        {names.emplace_back("reason"), options.count, [reasons] { return OutputValue(reasons); }});
  const auto cell = [this, arrays](Index i, std::size_t column) {
    const auto row = static_cast<Index>(column);
    if (row == value_rows()) return options.fault(i);
    return options.is_bad(i) ? "" : arrays[values].text_at(row * options.stride() + i);
  };
  outputs.push_back(
      {.name = "table",
       .value = [=, this] { return options.sheet(arrays[inputs], {.header = names, .cell = cell}); },
       .on_request = true});
  return outputs;
}

}  // namespace gx::options
